"""A beam search that keeps step with the stock.

Positions are only compared when they have reached the same card of the same pass, so one that
has spent the stock never looks better than one that has saved it. A stock that goes round
cannot be spent, and then positions are compared after the same number of steps.
"""

from collections.abc import Callable, Iterable

from games.bots.klondike.position import Position
from games.bots.klondike.steps import TURN, Step, after, can_turn, steps
from games.bots.klondike.talon import Talon

# The steps that led to a position, last first. Positions share the trail that they have in common.
_Trail = tuple[Step, "_Trail"] | None
_Trails = dict[Position, _Trail]

# Of a stock that goes round, prefer the nearer cards: somebody has to make all those turns.
_TURN_COST = 0.2


class Beam:
    """One search, which keeps the `width` nearest positions whenever it has more."""

    def __init__(
        self,
        talon: Talon,
        distance: Callable[[Position], float],
        *,
        takeback: bool,
        width: int,
        budget: int,
    ) -> None:
        self._talon = talon
        self._distance = distance
        self._takeback = takeback
        self._width = width
        self.budget = budget  # what is left of it
        self.missed_nothing = True  # so a wider beam would do no better

    def search(self, start: Position) -> list[Step] | None:
        if start.is_won:
            return []
        trails: _Trails = {start: None}
        turned = [start]
        while turned and self.budget > 0:
            if won := self._play_on(turned, trails):
                return _unwind(trails[won])
            trails, turned = self._turn(trails)
        return None

    def _play_on(self, layer: list[Position], trails: _Trails) -> Position | None:
        """Add to `trails` what can be reached without a TURN. Returns a win, if one is."""
        while layer and self.budget > 0:
            further = []
            for position in layer:
                for step in steps(position, self._talon, takeback=self._takeback):
                    reached = after(position, step, self._talon)
                    if reached not in trails:
                        trails[reached] = (step, trails[position])
                        if reached.is_won:
                            return reached
                        further.append(reached)
            layer = self._nearest(further, trails)
        return None

    def _turn(self, trails: _Trails) -> tuple[_Trails, list[Position]]:
        """Turn the talon's next card. Positions that played it in the first pass wait a turn."""
        kept = self._nearest((p for p in trails if can_turn(p, self._talon)), trails)
        due = min(map(_next_turn, kept), default=None)
        onward: _Trails = {}
        turned = []
        for position in kept:
            if _next_turn(position) == due:
                turned.append(after(position, TURN, self._talon))
                onward[turned[-1]] = (TURN, trails[position])
            else:
                onward[position] = trails[position]
        return onward, turned

    def _nearest(self, positions: Iterable[Position], trails: _Trails) -> list[Position]:
        def cost(position: Position) -> float:
            trail = trails[position]
            return self._distance(position) + (_TURN_COST * trail[0].turns if trail else 0)

        ranked = sorted(positions, key=cost)
        self.budget -= len(ranked)
        if len(ranked) > self._width:
            self.missed_nothing = False
        return ranked[: self._width]


def _next_turn(position: Position) -> int:
    """Orders the positions of one pass by the card that they draw next."""
    return position.stock & -position.stock


def _unwind(trail: _Trail) -> list[Step]:
    plan = []
    while trail:
        step, trail = trail
        plan.append(step)
    return plan[::-1]
