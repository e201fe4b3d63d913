"""What needs a moderator's or the owner's attention."""

from dataclasses import dataclass

from django.db.models import QuerySet

from accounts.models import QueuedMail
from games.models import Event, Match, Notice, Report, Search


@dataclass(frozen=True)
class Failing:
    what: str
    count: int
    error: str


def open_reports() -> QuerySet[Report]:
    return Report.objects.filter(closed_at=None).select_related("player").order_by("created_at")


def failing_work() -> list[Failing]:
    kinds = {
        "Account mail": QueuedMail.objects.all(),
        "Mail and push about matches": Notice.objects.all(),
        "Deadlines and computer turns": Match.objects.all(),
        "Daily deals and races": Event.objects.all(),
        "Searches": Search.objects.all(),
    }
    found = []
    for what, rows in kinds.items():
        failing = rows.filter(due_at__isnull=False, failures__gt=0)
        if error := failing.values_list("last_error", flat=True).first():
            # Only its kind: the text of an error can hold an address, or cards.
            found.append(Failing(what, failing.count(), error.partition("(")[0]))
    return found
