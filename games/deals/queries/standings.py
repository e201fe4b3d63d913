"""Lists the standings of a daily deal or a race."""

from dataclasses import dataclass
from datetime import date

from django.db.models import F

from accounts.models import User
from games.matches.queries.places import best_first, place, placed
from games.models import Entrant, Event, Match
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


def standings(event: Event, own: Entrant | None) -> list[Standing]:
    """Everyone sees the same list, but it ends with `own` if that is far down."""
    shown = event.entrants.all()  # of a race, even those who have yet to begin
    if event.day:
        ids = [
            *best_first(event).values_list("pk", flat=True)[:STANDINGS_SHOWN],
            own.pk if own else 0,
        ]
        shown = placed().filter(pk__in=ids)
    rows = shown.select_related("user", "match").defer("match__deck", "match__state")
    ranked = rows.annotate(place=place("match")).order_by(F("place").asc(nulls_last=True), "pk")
    return [Standing(entrant.place, entrant) for entrant in ranked]


def standings_among(users: list[User], day: date, game: str) -> list[Standing]:
    """Ranks these players in that day's deal, counting nobody else."""
    entrants = placed().filter(event__day=day, event__game=game, user__in=users)
    entrants = entrants.select_related("user", "match")
    rows = entrants.defer("match__deck", "match__state").annotate(place=place("match"))
    ranked = list(rows.order_by("place", "pk"))
    overall = [entrant.place for entrant in ranked]
    return [Standing(overall.index(entrant.place) + 1, entrant) for entrant in ranked]
