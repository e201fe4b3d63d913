"""Suggest a move from what the player can see and remember.

A *plan* is a shortest way to some step that can never be reversed: a head moves, a card leaves
the waste, or the stock turns. On the way it may found built cards and take cards back. The hint
is the first move of the plan with the best prospects, and of equals the shortest.

So hints cannot go round in a circle. Prospects depend only on where a plan ends, and the search
covers everything within some number of steps, so what it reached it reaches again from one step
nearer. The next hint therefore leads to a better end, or to one as good in fewer steps. A safe
card goes first, which does no harm, as no plan takes one back.
"""

from games.bots.hint import Hint
from games.bots.klondike.foundations import founded
from games.bots.klondike.moves import moves_for
from games.bots.klondike.position import (
    BUILT,
    FOUNDATION,
    TURN,
    Position,
    Step,
    is_safe,
    read,
    steps,
)
from games.bots.klondike.prospects import Prospects
from games.bots.klondike.reasons import explain
from games.rules import View

# The search goes no deeper once it has met so many positions: with a plan in hand, and without.
ENOUGH_POSITIONS = 100
MAX_POSITIONS = 400

_Plan = tuple[Step, ...]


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


def _best_plan(start: Position, talon: bytes, *, takeback: bool) -> _Plan:
    options = steps(start, talon, takeback)
    for step, _ in options:
        if is_safe(step, start):
            return (step,)
    plans, routes = _explore(start, talon, takeback=takeback)
    if not plans:
        # The most cards in reach, not merely more than now: that would undo its own take-backs.
        return routes[max(routes, key=lambda position: founded(position.wanted))]
    prospects = Prospects(talon, takeback=takeback)
    best = max(plans, key=lambda plan: prospects(plans[plan]))
    if best != (TURN,):
        return best
    # With nothing to do but turn the stock, there may be a card worth founding first.
    tidy: dict[_Plan, Position] = {best: plans[best]}
    for step, after in options:
        if step.source == BUILT and (turned := after.turned()):
            tidy[step, TURN] = turned
    return max(tidy, key=lambda plan: prospects(tidy[plan]))


def _explore(
    start: Position, talon: bytes, *, takeback: bool
) -> tuple[dict[_Plan, Position], dict[Position, _Plan]]:
    """The plans with their ends, and the positions searched with their routes: nearest first."""
    plans: dict[_Plan, Position] = {}
    if turned := start.turned():
        plans[TURN,] = turned
    routes: dict[Position, _Plan] = {}
    layer: dict[Position, _Plan] = {start: ()}
    while layer and len(routes) + len(layer) <= (ENOUGH_POSITIONS if plans else MAX_POSITIONS):
        routes |= layer
        nearer = {plan[-1] for plan in plans}
        further: dict[Position, _Plan] = {}
        for position, route in layer.items():
            for step, after in steps(position, talon, takeback):
                if step.source in (BUILT, FOUNDATION):
                    if after not in routes:
                        further.setdefault(after, (*route, step))
                elif step not in nearer:
                    plans[*route, step] = after
        layer = further
    return plans, routes
