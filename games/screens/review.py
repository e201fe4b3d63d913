"""Looking back over a finished match."""

from dataclasses import dataclass

from games.bots.catalogue import Reviewer
from games.bots.hint import Miss
from games.models import Match, Search
from games.queries import history
from games.rules import Message
from games.screens.markup import marked


@dataclass(frozen=True)
class PlayerReview:
    name: str
    luck: str
    summary: str
    misses: list[Miss]


@dataclass(frozen=True)
class Review:
    players: list[PlayerReview]
    about_luck: str


@dataclass(frozen=True)
class Chances:
    match_id: str
    label: str
    values: list[int]  # once they are all worked out
    progress: int | None  # until then
    broke_off: bool


def review_of(match: Match, reviewer: Reviewer) -> Review:
    dealt = history.dealt(match)
    moves = [match.rules.parse_move(move.text) for move in history.line(match)]
    misses, luck = reviewer.misses(dealt, moves, match.rules), reviewer.luck(dealt)
    players = []
    for seat in match.seating:
        own = [miss for miss in misses if miss.seat == seat.number]
        given = luck and marked(Message("Dealt {cards}.", cards=luck[seat.number]), cards="strong")
        players.append(PlayerReview(seat.name, str(given or ""), _summary(own), own))
    return Review(players, reviewer.about_luck(match.options))


def chances_in(match: Match) -> Chances:
    search = match.searches.filter(kind=Search.Kind.CHANCES).first()
    is_working = search and not (search.is_done or search.gave_up)
    return Chances(
        match.pk,
        f"{match.seating[0].name}'s chance of winning, in per cent, turn by turn",
        values=search.found["chances"] if search and search.is_done else [],
        progress=search.percent_done if search and is_working else None,
        broke_off=bool(search and search.gave_up),
    )


def _summary(misses: list[Miss]) -> str:
    if not misses:
        return "No play was passed up."
    return Message(
        "{count} play passed up. A coach would have said:",
        "{count} plays passed up. A coach would have said:",
        count=len(misses),
    )
