"""A beam search that keeps step with the stock.

Positions are only compared when they have reached the same card of the same pass, so one that
has spent the stock never looks better than one that has saved it.
"""

from collections.abc import Callable, Iterable

from games.bots.klondike.position import TURN, Position, Step, steps

# The steps that led to a position, last first. Positions share the trail that they have in common.
_Trail = tuple[Step, "_Trail"] | None
_Trails = dict[Position, _Trail]


class Beam:
    """One search, which keeps the `width` nearest positions whenever it has more."""

    def __init__(
        self,
        talon: bytes,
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
        """Add to `trails` what can be reached without the stock. Returns a win, if one is."""
        while layer and self.budget > 0:
            further = []
            for position in layer:
                for step, after in steps(position, self._talon, self._takeback):
                    if after not in trails:
                        trails[after] = (step, trails[position])
                        if after.is_won:
                            return after
                        further.append(after)
            layer = self._nearest(further)
        return None

    def _turn(self, trails: _Trails) -> tuple[_Trails, list[Position]]:
        """Turn the talon's next card. Positions that played it in the first pass wait a turn."""
        kept = self._nearest(p for p in trails if p.stock or (p.waste and p.redeals))
        due = min(map(_next_turn, kept), default=None)
        onward: _Trails = {}
        turned = []
        for position in kept:
            if _next_turn(position) == due and (after := position.turned()):
                onward[after] = (TURN, trails[position])
                turned.append(after)
            else:
                onward[position] = trails[position]
        return onward, turned

    def _nearest(self, positions: Iterable[Position]) -> list[Position]:
        ranked = sorted(positions, key=self._distance)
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
