"""Counts a player's streak: the days in a row on which they founded a card in the daily deal."""

from datetime import date, timedelta
from itertools import count, takewhile

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from common.prepared import Blank, prepared
from games.matches.queries.places import having_moved
from games.models import Entrant, Event


def is_late(user: User, event: Event) -> bool:
    """Says whether the deal's date has ended for this player, here or in a zone that they left.

    Until their browser has named its zone, a newcomer is thought to be in UTC. They have no
    streak to mend, so that is not held against them.
    """
    if not event.day:
        return False
    has_played_before = user.entries.filter(event__day__lt=event.day).exists
    return event.day < timezone.localdate() or (
        event.day < user.latest_date and has_played_before()
    )


def streak_days(user: User) -> set[date]:
    return set(filter(None, _streak_days(user)))


@prepared
def _streak_days(user: Blank) -> QuerySet[Entrant, date | None]:
    needs = Entrant.Needs
    enough = Q(streak_needs=needs.MOVE) | Q(streak_needs=needs.CARD, match__score__gt=0)
    entries = having_moved(Entrant.objects.filter(enough, user=user, event__day__isnull=False))
    return entries.values_list("event__day", flat=True)


def daily_streak(user: User, days: set[date] | None = None) -> int:
    """Counts the days in a row with a card founded. Today's may be still to come."""
    days = streak_days(user) if days is None else days
    today = max(user.latest_date, timezone.localdate())
    earlier = takewhile(lambda back: today - timedelta(days=back) in days, count(1))
    return (today in days) + len(list(earlier))
