"""A match as it stood after some number of moves of the line that was finally played."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from games.matches.queries import access, history
from games.matches.queries.log import LogLine, log_line
from games.models import Match, PlayedMove, Seat
from games.rules import Message
from games.rules.moves import is_play
from games.words import say

# How far to look for the start of a turn. It keeps a step as quick late in a game as early.
HORIZON = 60
LISTED = 200  # moves at a time


@dataclass
class Replay:
    match: Match
    seat: Seat | None
    step: int

    @cached_property
    def nearby(self) -> list[PlayedMove]:
        first, last = max(self.step - HORIZON, 0), min(self.step + HORIZON, self.match.step)
        return history.line(self.match, first, last)

    @property
    def latest(self) -> LogLine | None:
        return next((self._told(move) for move in self.nearby if move.step == self.step), None)

    @property
    def listed_after(self) -> int:
        """Counts the moves before the stretch of the list that holds this step."""
        return max(self.step - 1, 0) // LISTED * LISTED

    @property
    def listed_next(self) -> int | None:
        """Gives the first move after the stretch that is listed."""
        following = self.listed_after + LISTED + 1
        return following if following <= self.match.step else None

    @property
    def log(self) -> list[LogLine]:
        last = min(self.listed_after + LISTED, self.match.step)
        return [self._told(move) for move in history.line(self.match, self.listed_after, last)]

    @property
    def back(self) -> int:
        return max(self.step - 1, 0)

    @property
    def forward(self) -> int:
        return min(self.step + 1, self.match.step)

    @property
    def turn_back(self) -> int:
        earlier = (step for step in self._turn_ends if step < self.step)
        return max(earlier, default=max(self.step - HORIZON, 0))

    @property
    def turn_forward(self) -> int:
        later = (step for step in self._turn_ends if step > self.step)
        return min(later, default=min(self.step + HORIZON, self.match.step))

    @property
    def _turn_ends(self) -> list[int]:
        """Played alone, a turn lasts from one card turned to the next."""
        if self.match.is_solo:
            return [move.step for move in self.nearby if not is_play(move.text)]
        pairs = zip(self.nearby, self.nearby[1:], strict=False)
        return [move.step for move, following in pairs if move.seat_id != following.seat_id]

    def _told(self, move: PlayedMove) -> LogLine:
        return log_line(self.match, self.seat, move, move.step)


def shared_match(token: str) -> Match | None:
    """Blanks every name but that of the player who shares the match. It must not be saved."""
    seats = Seat.objects.exclude(share_token="").select_related("match", "user")
    sharer = seats.filter(share_token=token).first()
    if not (sharer and sharer.user) or access.is_shut_out(sharer.user):
        return None
    if not access.may_be_shared(match := sharer.match):
        return None
    for seat in match.seating:
        if match.kind == Match.Kind.DEVICE:
            seat.typed_name = say(Message("Player {number}", number=seat.number + 1))
        elif seat.user and seat != sharer:
            numbered = Message("Player {number}", number=seat.number + 1)
            seat.typed_name = say(numbered if len(match.seating) > 2 else Message("Opponent"))
    return match if access.deal_is_revealed(match) else None
