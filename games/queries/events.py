"""Standings and streaks."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import count, takewhile

from django.db.models import Case, Exists, F, Func, OuterRef, Q, QuerySet, Subquery, When
from django.utils import timezone

from accounts.models import User
from games.models import Entrant, Event, Match, Move

STANDINGS_SHOWN = 50


@dataclass(frozen=True)
class Standing:
    place: int | None  # None until a move has been made
    entrant: Entrant

    @property
    def progress(self) -> str:
        match = self.entrant.match
        if match and self.place:
            return "Playing" if match.is_playing else "Done"
        if match and match.void_because == Match.Void.MODERATOR:
            return "Void"
        may_begin = match.is_playing if match else not self.entrant.event.closed
        return "Not begun" if may_begin else "Did not play"


def _having_moved(entrants: QuerySet[Entrant]) -> QuerySet[Entrant]:
    return entrants.filter(Exists(Move.objects.filter(match=OuterRef("match"), automatic=False)))


def placed() -> QuerySet[Entrant]:
    return _having_moved(Entrant.objects.filter(ranked=True).exclude(match__ending="void"))


def place(match: str) -> Case:
    """The place of the attempt in that field, if it has one: most cards, then fewest moves."""
    score, step = OuterRef(f"{match}__score"), OuterRef(f"{match}__step")
    ahead = placed().filter(
        Q(match__score__gt=score) | Q(match__score=score, match__step__lt=step),
        event=OuterRef(f"{match}__event"),
    )
    counted = Subquery(ahead.values(count=Func("pk", function="COUNT")))
    return Case(When(Exists(placed().filter(match=OuterRef(match))), then=counted + 1))


def standings(event: Event, own: Entrant | None) -> list[Standing]:
    """The same for everyone, but that it ends with `own` if that is far down."""
    shown = event.entrants.all()  # of a race, even those who have yet to begin
    if event.day:
        best = placed().filter(event=event).order_by("-match__score", "match__step", "pk")
        ids = [*best.values_list("pk", flat=True)[:STANDINGS_SHOWN], own.pk if own else 0]
        shown = placed().filter(pk__in=ids)
    rows = shown.select_related("user", "match").defer("match__deck", "match__state")
    ranked = rows.annotate(place=place("match")).order_by(F("place").asc(nulls_last=True), "pk")
    return [Standing(entrant.place, entrant) for entrant in ranked]


def place_of(match: Match) -> int | None:
    entrant = Entrant.objects.filter(match=match).annotate(place=place("match"))
    return entrant.values_list("place", flat=True).first() if match.event_id else None


def daily_streak(user: User) -> int:
    """Days in a row with a move in the daily deal. Today's may be still to come."""
    days = set(_having_moved(user.entries.all()).values_list("event__day", flat=True))
    today = timezone.now().date()
    earlier = takewhile(lambda back: today - timedelta(days=back) in days, count(1))
    return (today in days) + len(list(earlier))


def todays_attempt(user: User) -> Entrant | None:
    entries = user.entries.filter(event__day=timezone.now().date()).select_related("match")
    return entries.annotate(place=place("match")).first()


def races(user: User) -> QuerySet[Event]:
    """Those that are open, or closed in the last week."""
    since = timezone.now() - timedelta(days=7)
    return (
        Event.objects.select_related("host")
        .filter(day=None, entrants__user=user, closes_at__gt=since)
        .order_by("closed", "closes_at")
    )


def finished_races() -> QuerySet[Event]:
    """Still open, though nobody is left to play."""
    playing = Entrant.objects.filter(event=OuterRef("pk"), match__ended_at=None)
    still_open = Event.objects.filter(day=None, due_at__isnull=False, closes_at__gt=timezone.now())
    return still_open.filter(~Exists(playing))
