"""Standings and streaks."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import count, takewhile

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Entrant, Event, Match, Move

STANDINGS_SHOWN = 50


@dataclass(frozen=True)
class Standing:
    place: int | None  # None until the attempt has begun
    entrant: Entrant


def standings(event: Event, own: Entrant | None) -> list[Standing]:
    """Most cards on the foundations first, then fewest moves. Ends with `own` if it is far down."""
    ranked = event.entrants.filter(ranked=True).exclude(match__ending=Match.Ending.VOID)
    best = ranked.select_related("user", "match").defer("match__deck", "match__state")
    best = best.order_by(F("match__score").desc(nulls_last=True), "match__step", "pk")
    rows, places = [], dict[tuple[int, int], int]()
    for index, entrant in enumerate(best[:STANDINGS_SHOWN], start=1):
        match = entrant.match
        place = places.setdefault((match.score, match.step), index) if match else None
        rows.append(Standing(place, entrant))
    if own and own.match and own.ranked and all(row.entrant != own for row in rows):
        score, step = own.match.score, own.match.step
        ahead = Q(match__score__gt=score) | Q(match__score=score, match__step__lt=step)
        rows.append(Standing(ranked.filter(ahead).count() + 1, own))
    return rows


def daily_streak(user: User) -> int:
    """Days in a row with a move in the daily deal. Today's may be still to come."""
    own_moves = Move.objects.filter(match=OuterRef("match"), automatic=False)
    days = set(user.entries.filter(Exists(own_moves)).values_list("event__day", flat=True))
    today = timezone.now().date()
    earlier = takewhile(lambda back: today - timedelta(days=back) in days, count(1))
    return (today in days) + len(list(earlier))


def races(user: User) -> QuerySet[Event]:
    """Those that are open, or closed in the last week."""
    since = timezone.now() - timedelta(days=7)
    return (
        Event.objects.select_related("host")
        .filter(day=None, entrants__user=user, closes_at__gt=since)
        .order_by("closed", "closes_at")
    )
