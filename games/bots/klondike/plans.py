"""A *plan* is a shortest way to some step that can never be reversed.

In that step a head moves, a card leaves the waste, or the stock takes a TURN. On the way the plan
may found built cards and take cards back. The search covers everything within some number of
steps, so what it reached it reaches again from one step nearer.
"""

from games.bots.klondike.position import Position
from games.bots.klondike.steps import BUILT, FOUNDATION, TURN, Plan, after, can_turn, steps
from games.bots.klondike.talon import Talon

# The search goes no deeper once it has met so many positions: with a plan in hand, and without.
ENOUGH_POSITIONS = 100
MAX_POSITIONS = 400


def explore(
    start: Position, talon: Talon, *, takeback: bool
) -> tuple[dict[Plan, Position], dict[Position, Plan]]:
    """Lists the plans with their ends, and the positions with their routes, nearest first."""
    plans: dict[Plan, Position] = {}
    if can_turn(start, talon):
        plans[TURN,] = after(start, TURN, talon)
    routes: dict[Position, Plan] = {}
    layer: dict[Position, Plan] = {start: ()}
    while layer and len(routes) + len(layer) <= (ENOUGH_POSITIONS if plans else MAX_POSITIONS):
        routes |= layer
        nearer = {plan[-1] for plan in plans}
        further: dict[Position, Plan] = {}
        for position, route in layer.items():
            for step in steps(position, talon, takeback=takeback):
                if step.source in (BUILT, FOUNDATION):
                    reached = after(position, step, talon)
                    if reached not in routes:
                        further.setdefault(reached, (*route, step))
                elif step not in nearer:
                    plans[*route, step] = after(position, step, talon)
        layer = further
    return plans, routes
