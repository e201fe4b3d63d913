"""The moves that a player missed, as positions to play out on their table."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from games.models import Seat
from games.queries import history
from games.queries.log import Absence, LogLine, log_line
from games.screens.felt import Felt, felt_for
from games.screens.markup import attributes
from games.screens.status import summary_of

MOST_SHOWN = 20  # the last so many moves


@dataclass(frozen=True)
class Frame:
    felt: Felt
    line: LogLine | None = None  # the move that led to it

    @property
    def motion(self) -> SafeString:
        return attributes(self.line.motion if self.line else {})


@dataclass(frozen=True)
class Missed:
    frames: list[Frame]
    summary: str


def missed_by(seat: Seat, absence: Absence) -> Missed:
    match, rules = seat.match, seat.match.rules
    first = max(absence.from_step, match.step - MOST_SHOWN)
    state = history.position_at(match, first)
    frames = [Frame(felt_for(match, seat, state, in_play=False))]
    for move in history.line(match, first):
        state = rules.apply(state, rules.parse_move(move.text))
        line = log_line(match, seat, move, move.step)
        frames.append(Frame(felt_for(match, seat, state, in_play=False), line))
    return Missed(frames, summary_of(match, absence))
