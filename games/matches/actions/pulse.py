"""The site's pulse, which keeps outages and changes of the system clock off players' clocks."""

import logging
from datetime import datetime, timedelta

from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest, Least
from django.utils import timezone

from accounts.models import User
from common.models import DueWork
from games.models import Event, Holiday, Match, Notice, Pulse, Seat

logger = logging.getLogger(__name__)

OUTAGE = timedelta(seconds=60)  # a gap in the pulse that is longer than this, either way


def clocks_are_true() -> bool:
    """Clocks are untrue from an outage, or a jump of the system clock, until the next `beat`."""
    now = timezone.now()
    return Pulse.objects.filter(pk=Pulse.SLOW, at__gt=now - OUTAGE, at__lt=now + OUTAGE).exists()


@transaction.atomic
def beat() -> None:
    """Note that the site is up, and make up for any gap since it was last known to be."""
    pulse, _ = Pulse.objects.select_for_update().get_or_create(
        pk=Pulse.SLOW, defaults={"at": timezone.now}
    )
    now = timezone.now()
    if now - pulse.at > OUTAGE:  # a clock that is put forward looks just the same
        _add_time(now - pulse.at, since=pulse.at)
    elif pulse.at - now > OUTAGE:
        _turn_back(pulse.at - now, now)
    pulse.at = now
    pulse.save()


def _running_clocks() -> QuerySet[Match]:
    return Match.objects.filter(status=Match.Status.PLAYING, deadline__isnull=False)


def _open_races() -> QuerySet[Event]:
    return Event.objects.filter(day=None, closed=False)


def _add_time(gap: timedelta, since: datetime) -> None:
    count = _open_races().filter(closes_at__gt=since).update(closes_at=F("closes_at") + gap)
    count += _running_clocks().update(deadline=F("deadline") + gap, revision=F("revision") + 1)
    _move_holidays(Holiday.objects.filter(ends_at__gt=since), gap)
    if gap.days:
        _keep_the_absent(timedelta(days=gap.days))
    logger.info("The site was down for %s. That was added to %d clocks.", gap, count)


def _move_holidays(holidays: QuerySet[Holiday], by: timedelta) -> None:
    away = User.objects.filter(pk__in=holidays.values("user"))
    away.update(holiday_until=F("holiday_until") + by)
    holidays.update(starts_at=F("starts_at") + by, ends_at=F("ends_at") + by)


def _keep_the_absent(days: timedelta) -> None:
    """Nobody is logged out, and no guest is forgotten, for days on which they couldn't come."""
    Session.objects.update(expire_date=F("expire_date") + days)
    guests, today = User.objects.filter(is_guest=True, closed_at=None), timezone.now().date()
    for day in sorted(set(guests.values_list("last_seen", flat=True)), reverse=True):
        guests.filter(last_seen=day).update(last_seen=min(day + days, today))


def _turn_back(gap: timedelta, now: datetime) -> None:
    """Bring back whatever was timed by the clock that was ahead. In doubt, a player gains."""
    _move_holidays(Holiday.objects.filter(starts_at__gt=now), -gap)
    User.objects.filter(last_seen__gt=now.date()).update(last_seen=now.date())
    latest = (now + Event.EARLIEST_ZONE).date()
    User.objects.filter(date_reached__gt=latest).update(date_reached=None)
    User.objects.filter(other_date_reached__gt=latest).update(other_date_reached=None)

    at_least = Least("closes_at", now + timedelta(days=1))
    _open_races().update(closes_at=Greatest(F("closes_at") - gap, at_least))
    # A deal that somebody played was laid open when it closed, and must stay closed.
    unplayed = Event.objects.filter(
        closed=True, closes_at__gt=now, attempts=None, unranked_games=None
    )
    unplayed.update(closed=False, due_at=now)

    playing = Match.objects.filter(status=Match.Status.PLAYING)
    playing.filter(turn_began_at__gt=now).update(turn_began_at=now)
    playing.exclude(wake_at=None).update(wake_at=F("wake_at") - gap)
    _turn_deadlines_back(gap)
    Seat.objects.filter(here_until__gt=now).update(here_until=None)
    Notice.objects.filter(created_at__gt=now).update(created_at=now)
    for model in apps.get_models():
        if issubclass(model, DueWork):  # each checks for itself whether its time has come
            model._default_manager.exclude(due_at=None).update(due_at=F("due_at") - gap)
    transaction.on_commit(cache.clear, robust=True)  # or a lockout would last the whole gap
    logger.info("The system clock went back by %s, and the site's clocks with it.", gap)


def _turn_deadlines_back(gap: timedelta) -> None:
    """Leaves at least a whole turn, since a turn may have begun after the clock was put right."""
    seats = Seat.objects.filter(match__in=_running_clocks(), number=F("match__turn"))
    turns = seats.select_for_update(of=["match"]).select_related("match", "user").order_by("match")
    for seat in turns:
        match = seat.match
        assert match.deadline
        back_on = seat.user.holiday_until if seat.user else None
        began = max(filter(None, (match.turn_began_at, back_on)))
        at_least = min(match.deadline, began + timedelta(days=match.days_a_turn))
        match.deadline, match.revision = max(match.deadline - gap, at_least), match.revision + 1
    Match.objects.bulk_update([seat.match for seat in turns], ["deadline", "revision"], 200)
