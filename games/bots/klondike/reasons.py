"""A hint's reason, in one sentence that the player can check against the table."""

from collections.abc import Sequence

from games.bots.klondike.position import TURN, WASTE, Step
from games.bots.klondike.tallies import CARDS
from games.rules import Move, View
from games.rules.moves import DRAW
from games.rules.tableau import INDEX


def explain(move: Move, plan: Sequence[Step], view: View, *, safe: bool) -> str:
    """Why to make this move, the first of the plan. `safe`: the plan founds a safe card."""
    first, last = plan[0], plan[-1]
    if first == TURN:
        turn = "Turn a card" if move == DRAW else "Redeal"
        if len(view.offers) == 1:
            return f"{turn}: there is no other move."
        return f"{turn}: no other move looks better for now."
    action = _action(move, view)
    if first.founds and move.target != "f":
        return f"{action} to free the {CARDS[first.card].label} for a foundation."
    if len(plan) > 1 and last != TURN:
        return f"{action}, as a step towards {_goal(last, view)}."
    if first.source >= 0:
        if view.tableau[first.source].hidden:
            return f"{action} to turn up a face-down card."
        return f"{action} to make a space."
    if safe:
        return f"{action}: no pile will need it."
    if first.source == WASTE:
        if below := view.pile("w").cards[-2:-1]:
            return f"{action} to uncover the {below[0].label} in the waste."
        return f"{action} to clear the waste."
    return f"{action} while it is free to go."


def _action(move: Move, view: View) -> str:
    card = move.card or view.pile(move.source).cards[-move.count]
    if move.target == "f":
        return f"Play the {card.label} to a foundation"
    target = view.pile(move.target).cards
    where = f"on to the {target[-1].label}" if target else "into a space"
    if move.card:
        return f"Take the {card.label} back {where}"
    return f"{'Move' if move.source in INDEX else 'Play'} the {card.label} {where}"


def _goal(step: Step, view: View) -> str:
    label = CARDS[step.card].label
    if step.source == WASTE:
        return f"playing the {label} from the waste"
    if step.founds:
        return f"playing the {label} to a foundation"
    if view.tableau[step.source].hidden:
        return f"turning up the card under the {label}"
    return f"making a space where the {label} lies"
