"""Claims rows whose time has come. A row that fails is put off, and the rest go on."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import DueWork

logger = logging.getLogger(__name__)

Row = TypeVar("Row", bound=DueWork)

BATCH = 20
FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=30), timedelta(hours=1)


def run_due(rows: QuerySet[Row], handle: Callable[[Row], object], lease: timedelta) -> int:
    """Handle a batch and return its size. `handle` must move the row's due time or delete it."""
    due = rows.filter(due_at__lte=timezone.now()).order_by("due_at")
    batch = list(due.values_list("pk", "due_at")[:BATCH])
    for pk, due_at in batch:
        # Only one worker's update finds the old time. If that worker dies, the lease runs out.
        until, this = timezone.now() + lease, rows.model._default_manager.filter(pk=pk)
        claimed = this.filter(due_at=due_at).update(due_at=until)
        if claimed and (row := this.first()):
            try:
                handle(row)
            except Exception as error:
                logger.warning("%s %s is put off: %r", row._meta.verbose_name, pk, error)
                wait = min(FIRST_RETRY * 2 ** min(row.failures, 10), LONGEST_RETRY)
                this.filter(due_at=until).update(
                    due_at=timezone.now() + wait,
                    failures=row.failures + 1,
                    last_error=repr(error)[:200],
                )
    return len(batch)
