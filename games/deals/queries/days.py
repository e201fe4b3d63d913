"""Finds the daily deals, and what a player has made of them."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Exists, Min, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from common.prepared import Blank, prepared
from games.matches.queries.places import place, placed
from games.models import Entrant, Event, Match


def latest_closed_daily(game: str) -> Event | None:
    """Skips any daily deal in which nobody has a place."""
    played = Event.objects.filter(Exists(placed().filter(event=OuterRef("pk"))))
    return played.filter(game=game, day__isnull=False, closed=True).order_by("-day").first()


def todays_attempt(user: User) -> Entrant | None:
    """Of two, it gives one that is under way."""
    attempts = _attempts(user, timezone.localdate())
    return max(attempts, key=lambda each: bool(each.match and each.match.is_playing), default=None)


@prepared
def _attempts(user: Blank, day: Blank) -> QuerySet[Entrant]:
    entries = Entrant.objects.filter(user=user, event__day=day).select_related("match")
    return entries.annotate(place=place("match"))


@dataclass(frozen=True)
class Day:
    """A daily deal, and what one player has made of it."""

    event: Event
    attempt: Match | None
    unranked: Match | None  # the best


def month_of(user: User | None, game: str, first: date, last: date) -> dict[date, Day]:
    deals = Event.objects.filter(game=game, day__range=(first, last))
    played = Match.objects.filter(seats__user=user.pk if user else 0).exclude(ending="void")
    played = played.filter(Q(event__in=deals) | Q(past_event__in=deals), ply__gt=0)
    matches = list(played.defer("deck", "state").order_by("score"))
    attempts = {match.event_id: match for match in matches}
    unranked = {match.past_event_id: match for match in matches}
    return {e.day: Day(e, attempts.get(e.pk), unranked.get(e.pk)) for e in deals if e.day}


def first_day(game: str) -> date | None:
    first: date | None = Event.objects.filter(game=game).aggregate(first=Min("day"))["first"]
    return first
