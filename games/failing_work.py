"""Finds due work that is failing or late, for the admin to show."""

import re
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from accounts.models import QueuedMail
from common.models import DueWork
from games.models import Event, Match, Notice, Push, Search, Season
from games.rules import Message

OVERDUE_AFTER = timedelta(minutes=10)


WORK: dict[type[DueWork], str] = {
    QueuedMail: Message("Account mail"),
    Notice: Message("Mail about matches"),
    Push: Message("Push notifications"),
    Match: Message("Deadlines and computer turns"),
    Event: Message("Daily deals and races"),
    Season: Message("Seasons"),
    Search: Message("Searches"),
}


@dataclass(frozen=True)
class Failing:
    what: str
    count: int
    error: str
    kind: type[DueWork]


def failing_work() -> list[Failing]:
    found = []
    for kind, what in WORK.items():
        failing = kind._default_manager.filter(due_at__isnull=False, failures__gt=0)
        if error := failing.values_list("last_error", flat=True).first():
            # Only its kind is shown: the text of an error can hold an address, or cards.
            found.append(Failing(what, failing.count(), re.split(r"\W", error)[0], kind))
    return found


def overdue_work() -> list[str]:
    """Work that fails is put off, so this is work that nobody is attempting."""
    late = timezone.now() - OVERDUE_AFTER
    return [
        what
        for kind, what in WORK.items()
        if kind._default_manager.filter(due_at__lt=late).exists()
    ]
