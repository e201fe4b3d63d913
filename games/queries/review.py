from dataclasses import dataclass

from games.bots.catalogue import Reviewer
from games.bots.hint import Miss
from games.models import Match, Seat
from games.queries import history


@dataclass(frozen=True)
class PlayerReview:
    seat: Seat
    kings: int
    misses: list[Miss]


def review_of(match: Match, reviewer: Reviewer) -> list[PlayerReview]:
    dealt = history.dealt(match)
    moves = [match.rules.parse_move(move.text) for move in history.line(match)]
    misses = reviewer.misses(dealt, moves, match.rules)
    return [
        PlayerReview(seat, kings, [miss for miss in misses if miss.seat == seat.number])
        for seat, kings in zip(
            match.seating, reviewer.kings(dealt) if reviewer.kings else (), strict=True
        )
    ]
