"""Suggest a move from what the player can see and remember.

A *plan* rearranges the table, by founding built cards or taking cards back, and ends in a step
that can never be reversed: a head moves, a card leaves the waste, or the stock turns. The hint
is the first move of the shortest plan to the best prospects.

Hints cannot go round in a circle. Prospects depend only on where a plan ends, and whatever was
within reach stays within reach one step on, so the next hint has the rest of the same plan to
beat: it finds a better end, or one as good and nearer.
"""

from typing import NamedTuple

from games.bots.hint import Hint
from games.bots.klondike.moves import moves_for
from games.bots.klondike.position import (
    BUILT,
    FOUNDATION,
    TURN,
    Position,
    Step,
    founded,
    is_safe,
    read,
    steps,
)
from games.bots.klondike.prospects import prospects
from games.bots.klondike.reasons import explain
from games.rules import View

# How many positions to look at: to choose among plans, and before giving up on finding any.
ENOUGH_POSITIONS = 30
MAX_POSITIONS = 500


class _Plan(NamedTuple):
    steps: tuple[Step, ...]
    end: Position


def hint(view: View) -> Hint | None:
    """The move to make and why, or None if no move is of any use."""
    position, talon = read(view)
    if position.is_won:
        return None
    plan = _best_plan(position, talon, takeback=view.options["takeback"] == "on")
    if not plan:
        return None
    move = moves_for(plan[0], view)[0]
    return Hint(move, explain(move, plan, view, safe=is_safe(plan[0], position)))


def _best_plan(start: Position, talon: bytes, *, takeback: bool) -> tuple[Step, ...]:
    routes: dict[Position, tuple[Step, ...]] = {start: ()}
    plans: list[_Plan] = []
    layer = [start]
    while layer and len(routes) <= (ENOUGH_POSITIONS if plans else MAX_POSITIONS):
        further = []
        for position in layer:
            options = steps(position, talon, takeback)
            if position is start and options and is_safe(options[0][0], start):
                return (options[0][0],)
            if turned := position.turned():
                options.append((TURN, turned))
            for step, after in options:
                if step.source not in (BUILT, FOUNDATION):
                    plans.append(_Plan((*routes[position], step), after))
                elif after not in routes:
                    routes[after] = (*routes[position], step)
                    further.append(after)
        layer = further
    if plans:
        return max(plans, key=lambda plan: prospects(plan.end, talon)).steps
    return routes[max((p for p in routes if p not in layer), key=lambda p: founded(p.wanted))]
