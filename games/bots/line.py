"""The moves of a game as it was finally played, and the positions between them."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

from games.rules import Move, Rules, View


@dataclass(frozen=True)
class Line:
    rules: Rules[Any]
    start: Any
    moves: tuple[Move, ...]

    @cached_property
    def states(self) -> list[Any]:
        """Lists the state at the start, and then after each move."""
        return list(accumulate(self.moves, self.rules.apply, initial=self.start))

    def then(self, move: Move) -> "Line":
        """Gives a longer line, without playing this one through again."""
        longer = Line(self.rules, self.start, (*self.moves, move))
        vars(longer)["states"] = [*self.states, self.rules.apply(self.states[-1], move)]
        return longer

    def mover(self, step: int) -> int:
        return self.rules.turn(self.states[step])

    def view(self, step: int, seat: int | None) -> View:
        return self.rules.view(self.states[step], seat)

    def reveals(self, step: int) -> bool:
        """Says whether the move made at this step showed a card that nobody had seen."""
        return self.rules.describe(self.states[step], self.moves[step]).reveals
