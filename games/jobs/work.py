"""One pass of each job."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from accounts import mail
from accounts.models import QueuedMail
from games.actions import accounts, computer, deadlines, events, mailing, searches
from games.jobs.due import run_due
from games.models import Event, Match, Notice, Search

# How long a worker has for one row before another may take it.
QUICK, SLOW = timedelta(seconds=15), timedelta(minutes=5)


@dataclass(frozen=True)
class Job:
    run: Callable[[], object]  # returns something true if there may be more to do at once
    every: float  # seconds


def attend_to_matches() -> int:
    if not deadlines.clocks_are_true():
        return 0
    return run_due(Match.objects.exclude(kind=Match.Kind.COMPUTER), deadlines.attend, QUICK)


def play_for_the_computer() -> int:
    return run_due(Match.objects.filter(kind=Match.Kind.COMPUTER), computer.take_turn, QUICK)


def attend_to_events() -> int:
    return run_due(Event.objects.all(), events.attend, timedelta(minutes=1))


def run_searches() -> int:
    return run_due(Search.objects.all(), searches.run_slice, timedelta(minutes=1))


def send_mail() -> int:
    queued = run_due(QueuedMail.objects.all(), mail.send_queued, SLOW)
    return queued + run_due(Notice.objects.all(), mailing.send_notice, SLOW)


def tidy_up() -> None:
    SessionStore.clear_expired()
    accounts.close_forgotten_guests()
    for days in (0, 1):  # tomorrow's is proved winnable well before midnight
        events.daily(timezone.now().date() + timedelta(days=days))


WORK = (
    Job(attend_to_matches, 2),
    Job(play_for_the_computer, 0.2),
    Job(attend_to_events, 2),
    Job(run_searches, 1),
    Job(send_mail, 2),
    Job(tidy_up, 3600),
)
