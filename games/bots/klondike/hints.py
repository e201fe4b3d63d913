"""Suggest a move from what the player can see and remember.

The hint is the first move of the best dig, with one deck and unlimited redeals. Otherwise, or if
there is no dig, it is that of the plan with the best prospects, and of equals the shortest.

So hints cannot go round in a circle. Prospects depend only on where a plan ends, and a plan that
was found is found again after its first move. The next hint therefore leads to a better end, or
to one as good in fewer moves. A safe card goes first, which is harmless: no plan takes one back.
"""

from games.bots.hint import Hint
from games.bots.klondike.digs import DIGGING, DigWeights, best_dig, pays_to_dig
from games.bots.klondike.foundations import founded
from games.bots.klondike.moves import moves_for
from games.bots.klondike.orders import explain_move
from games.bots.klondike.plans import explore
from games.bots.klondike.position import Position, read
from games.bots.klondike.prospects import WITH_TAKEBACK, WITHOUT_TAKEBACK, Prospects, Weights
from games.bots.klondike.reasons import reason
from games.bots.klondike.steps import BUILT, TURN, Plan, after, is_safe, steps
from games.bots.klondike.talon import Talon
from games.rules import Message, View


def hint(view: View) -> Hint | None:
    """Gives the move to make and why, or None if no move is of any use."""
    position, talon = read(view)
    if position.is_won:
        return None
    takeback = view.options["takeback"] == "on"
    weights = WITH_TAKEBACK if takeback else WITHOUT_TAKEBACK
    plan = best_plan(position, talon, weights, DIGGING, takeback=takeback)
    if not plan:
        return None
    move = moves_for(plan[0], view)[0]
    order, why = explain_move(view, move), reason(move, plan, view, position, talon)
    return Hint(move, Message("{order} {reason}", order=order, reason=why))


def best_plan(
    start: Position, talon: Talon, weights: Weights, digging: DigWeights, *, takeback: bool
) -> Plan:
    options = steps(start, talon, takeback=takeback)
    if options and is_safe(options[0], start, talon):
        return (options[0],)
    if pays_to_dig(start, talon):
        if dig := best_dig(start, talon, digging, takeback=takeback):
            return dig
        if start.first_pass:
            return (TURN,)
    plans, routes = explore(start, talon, takeback=takeback)
    if not plans:
        # The most cards in reach, not merely more than now: that would undo its own take-backs.
        return routes[max(routes, key=lambda position: founded(position.wanted))]
    prospects = Prospects(talon, weights)
    best = max(plans, key=lambda plan: prospects(plans[plan]) - 0.1 * plan[-1].turns)
    if best != (TURN,):
        return best
    # With nothing to do but turn the stock, there may be a card worth founding first.
    tidy: dict[Plan, Position] = {best: plans[best]}
    for step in options:
        if step.source == BUILT:
            tidy[step, TURN] = after(plans[best], step, talon)
    return max(tidy, key=lambda plan: prospects(tidy[plan]))
