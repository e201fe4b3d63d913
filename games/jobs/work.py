"""One pass of each job."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from accounts import mail
from accounts.models import QueuedMail
from games.actions import (
    accounts,
    computer,
    deadlines,
    events,
    fixtures,
    mailing,
    pulse,
    pushing,
    searches,
    shelves,
)
from games.jobs.due import run_due
from games.jobs.pushing import send_due
from games.models import Event, Match, Notice, Search, Season, Shelf

# How long a worker has for one row before another may take it.
QUICK, SLOW = timedelta(seconds=15), timedelta(minutes=5)
SOON = timedelta(seconds=1)  # the first retry of what a player is watching for
PULSE_EVERY = 15  # seconds
GUESTS_AT_A_TIME = 10

_last_beat = 0.0


@dataclass(frozen=True)
class Job:
    run: Callable[[], object]  # returns something true if there may be more to do at once
    every: float  # seconds
    waits: bool = False  # for a child, say, so that a long pass is no sign of being stuck


def keep_the_pulse() -> None:
    """By the wall clock, so that a change to it is noticed at once."""
    global _last_beat
    if abs(time.time() - _last_beat) >= PULSE_EVERY:
        pulse.beat()
        _last_beat = time.time()


def attend_to_matches() -> int:
    if not pulse.clocks_are_true():
        return 0
    return run_due(Match.objects.exclude(kind=Match.Kind.COMPUTER), deadlines.attend, QUICK)


def play_for_the_computer() -> int:
    return run_due(Match.objects.filter(kind=Match.Kind.COMPUTER), computer.take_turn, QUICK, SOON)


def attend_to_events() -> int:
    if not pulse.clocks_are_true():
        return 0
    events.close_finished_races()
    return run_due(Event.objects.all(), events.attend, timedelta(minutes=1))


def attend_to_seasons() -> int:
    return run_due(Season.objects.all(), fixtures.attend, QUICK, SOON)


def run_searches() -> int:
    return run_due(Search.objects.all(), searches.run_slice, timedelta(minutes=1), SOON)


def stock_shelves() -> int:
    return run_due(Shelf.objects.all(), shelves.stock, SLOW)


def send_mail() -> int:
    return run_due(QueuedMail.objects.all(), mail.send_queued, SLOW)


def send_push() -> bool:
    queued = run_due(Notice.objects.filter(pushed=False), pushing.queue, QUICK)
    return send_due() or bool(queued)


def send_notice_mail() -> int:
    return run_due(Notice.objects.filter(pushed=True), mailing.send_notice, SLOW)


def tidy_up() -> bool:
    if not pulse.clocks_are_true():
        time.sleep(1)
        return True
    for days in (0, 1):  # tomorrow's is proved winnable well before its date begins anywhere
        events.daily(timezone.now().date() + timedelta(days=days))
    SessionStore.clear_expired()
    mail.forget_old_refusals()
    while accounts.close_forgotten_guests(most=GUESTS_AT_A_TIME) == GUESTS_AT_A_TIME:
        time.sleep(0.5)  # moves are waiting for the database's write lock
    return False


# Only a process that serves pages can say that the site is up.
PULSE = Job(keep_the_pulse, 1)
WORK = (
    Job(attend_to_matches, 2),
    Job(play_for_the_computer, 0.2),
    Job(attend_to_events, 2, waits=True),
    Job(attend_to_seasons, 1),
    Job(run_searches, 1, waits=True),
    Job(stock_shelves, 10, waits=True),
    Job(send_mail, 2, waits=True),
    Job(send_push, 2),
    Job(send_notice_mail, 2, waits=True),
    Job(tidy_up, 3600, waits=True),
)
