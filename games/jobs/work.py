"""One pass of each job."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore

from accounts import mail
from accounts.models import QueuedMail
from games.actions import deadlines, mailing
from games.jobs.due import run_due
from games.models import Match, Notice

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


def send_mail() -> int:
    queued = run_due(QueuedMail.objects.all(), mail.send_queued, SLOW)
    return queued + run_due(Notice.objects.all(), mailing.send_notice, SLOW)


def tidy_up() -> None:
    SessionStore.clear_expired()


WORK = (Job(attend_to_matches, 2), Job(send_mail, 2), Job(tidy_up, 3600))
