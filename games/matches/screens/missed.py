"""The moves that a player missed, as positions to play out on their table."""

from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString

from games.matches.queries import history
from games.matches.queries.log import Absence, LogLine, log_line
from games.matches.screens.felt import Felt, felt_for
from games.matches.screens.markup import attributes
from games.matches.screens.status import YOUR_TURN, summary_of
from games.models import PlayedMove, Seat
from games.rules import Message

MOST_SHOWN = 20  # the last so many moves


@dataclass(frozen=True)
class Frame:
    felt: Felt
    line: LogLine | None = None  # the move that led to it

    @property
    def headline(self) -> str:
        if self.line and not self.line.near:
            return Message("{player}'s turn", player=self.line.who)
        return YOUR_TURN

    @property
    def motion(self) -> SafeString:
        return attributes(self.line.motion if self.line else {})


@dataclass(frozen=True)
class Missed:
    frames: list[Frame]
    summary: str


def missed_by(seat: Seat, absence: Absence) -> Missed:
    match = seat.match
    first = max(absence.from_step, match.step - MOST_SHOWN)
    state = history.position_at(match, first)
    before = Frame(felt_for(match, seat, state, in_play=False))
    frames = frames_of(seat, state, history.line(match, first))
    return Missed([before, *frames], summary_of(match, absence))


def frames_of(seat: Seat, state: Any, moves: list[PlayedMove]) -> list[Frame]:
    """Draws a position for each of these moves, or for the last of them."""
    match, rules, frames = seat.match, seat.match.rules, []
    for left, move in zip(range(len(moves), 0, -1), moves, strict=True):
        state = rules.apply(state, rules.parse_move(move.text))
        if left <= MOST_SHOWN:
            line = log_line(match, seat, move, move.step)
            frames.append(Frame(felt_for(match, seat, state, in_play=False), line))
    return frames
