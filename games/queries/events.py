"""Standings and streaks."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import count, takewhile

from django.db.models import Case, Exists, F, Func, Min, OuterRef, Q, QuerySet, Subquery, When
from django.utils import timezone

from accounts.models import User
from common.prepared import Blank, prepared
from games.models import Entrant, Event, Match, Move
from games.rules import Message

STANDINGS_SHOWN = 50


@dataclass(frozen=True)
class Standing:
    place: int | None  # None until a move has been made
    entrant: Entrant

    @property
    def progress(self) -> str:
        match = self.entrant.match
        if match and self.place:
            if match.is_playing:
                return Message.in_context("an attempt at a deal", "Playing")
            return Message.in_context("an attempt at a deal", "Done")
        if match and match.void_because == Match.Void.MODERATOR:
            return Message.in_context("an attempt at a deal", "Void")
        may_begin = match.is_playing if match else not self.entrant.event.closed
        return Message("Not begun") if may_begin else Message("Did not play")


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


def _best_first(event: Event) -> QuerySet[Entrant]:
    return placed().filter(event=event).order_by("-match__score", "match__step", "pk")


def standings(event: Event, own: Entrant | None) -> list[Standing]:
    """The same for everyone, but that it ends with `own` if that is far down."""
    shown = event.entrants.all()  # of a race, even those who have yet to begin
    if event.day:
        ids = [
            *_best_first(event).values_list("pk", flat=True)[:STANDINGS_SHOWN],
            own.pk if own else 0,
        ]
        shown = placed().filter(pk__in=ids)
    rows = shown.select_related("user", "match").defer("match__deck", "match__state")
    ranked = rows.annotate(place=place("match")).order_by(F("place").asc(nulls_last=True), "pk")
    return [Standing(entrant.place, entrant) for entrant in ranked]


def standings_among(users: list[User], day: date) -> list[Standing]:
    """In that day's deal, counting nobody else."""
    entrants = placed().filter(event__day=day, user__in=users).select_related("user", "match")
    rows = entrants.defer("match__deck", "match__state").annotate(place=place("match"))
    ranked = list(rows.order_by("place", "pk"))
    overall = [entrant.place for entrant in ranked]
    return [Standing(overall.index(entrant.place) + 1, entrant) for entrant in ranked]


def place_of(match: Match) -> int | None:
    entrant = Entrant.objects.filter(match=match).annotate(place=place("match"))
    return entrant.values_list("place", flat=True).first() if match.event_id else None


def best_attempt(event: Event) -> Match | None:
    """Once it has closed."""
    best = _best_first(event).select_related("match", "user").first() if event.closed else None
    return best.match if best else None


def latest_closed_daily() -> Event | None:
    """Of those in which somebody has a place."""
    played = Event.objects.filter(Exists(placed().filter(event=OuterRef("pk"))))
    return played.filter(day__isnull=False, closed=True).order_by("-day").first()


def is_late(user: User, event: Event) -> bool:
    """Whether the deal's date has ended for this player, here or in a zone that they have left.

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
    entries = _having_moved(Entrant.objects.filter(enough, user=user, event__day__isnull=False))
    return entries.values_list("event__day", flat=True)


def daily_streak(user: User, days: set[date] | None = None) -> int:
    """Days in a row with a card founded in the daily deal. Today's may be still to come."""
    days = streak_days(user) if days is None else days
    today = max(user.latest_date, timezone.localdate())
    earlier = takewhile(lambda back: today - timedelta(days=back) in days, count(1))
    return (today in days) + len(list(earlier))


def todays_attempt(user: User) -> Entrant | None:
    return next(iter(_attempts(user, timezone.localdate())), None)


@prepared
def _attempts(user: Blank, day: Blank) -> QuerySet[Entrant]:
    entries = Entrant.objects.filter(user=user, event__day=day).select_related("match")
    return entries.annotate(place=place("match"))


def races_of(user: User) -> list[Entrant]:
    """Lists their entries in races that are open or, rounds apart, closed in the last week."""
    return _races(user, timezone.now() - timedelta(days=7))


@prepared
def _races(user: Blank, since: Blank) -> QuerySet[Entrant]:
    entries = Entrant.objects.filter(user=user, event__day=None, event__closes_at__gt=since)
    entries = entries.filter(Q(event__season=None) | Q(event__closed=False))
    entries = entries.select_related("event__host", "event__season__club", "match")
    entries = entries.defer("event__deck", "match__deck", "match__state")
    return entries.annotate(place=place("match")).order_by("event__closed", "event__closes_at")


def finished_races(now: datetime | Blank) -> QuerySet[Event]:
    """Still open, though nobody is left to play."""
    playing = Entrant.objects.filter(event=OuterRef("pk"), match__ended_at=None)
    still_open = Event.objects.filter(day=None, due_at__isnull=False, closes_at__gt=now)
    return still_open.filter(~Exists(playing))


@dataclass(frozen=True)
class Day:
    """A daily deal, and what one player has made of it."""

    event: Event
    attempt: Match | None
    unranked: Match | None  # the best


def month_of(user: User | None, first: date, last: date) -> dict[date, Day]:
    deals = Event.objects.filter(day__range=(first, last))
    played = Match.objects.filter(seats__user=user.pk if user else 0).exclude(ending="void")
    played = played.filter(Q(event__in=deals) | Q(past_event__in=deals), ply__gt=0)
    games = list(played.defer("deck", "state").order_by("score"))
    attempts = {game.event_id: game for game in games}
    unranked = {game.past_event_id: game for game in games}
    return {e.day: Day(e, attempts.get(e.pk), unranked.get(e.pk)) for e in deals if e.day}


def first_day() -> date | None:
    first: date | None = Event.objects.aggregate(first=Min("day"))["first"]
    return first
