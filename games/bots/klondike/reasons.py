"""A hint's reason, in one sentence that the player can check against the table."""

from collections.abc import Sequence

from games.bots.klondike.position import TURN, WASTE, Step
from games.bots.klondike.tallies import CARDS
from games.rules import Message, Move, View
from games.rules.moves import DRAW
from games.rules.tableau import INDEX


def explain(move: Move, plan: Sequence[Step], view: View, *, safe: bool) -> str:
    """Why to make this move, the first of the plan. `safe`: the plan founds a safe card."""
    first, last = plan[0], plan[-1]
    action = _action(move, view)
    if first == TURN and len(view.offers) == 1:
        return Message("{action}: there is no other move.", action=action)
    if first == TURN:
        return Message("{action}: no other move looks better for now.", action=action)
    if first.founds and move.target != "f":
        freed = CARDS[first.card]
        return Message("{action} to free the {card} for a foundation.", action=action, card=freed)
    if len(plan) > 1 and last != TURN:
        return _towards(action, last, view)
    if first.source >= 0:
        if view.tableau[first.source].hidden:
            return Message("{action} to turn up a face-down card.", action=action)
        return Message("{action} to make a space.", action=action)
    if safe:
        return Message("{action}: no pile will need it.", action=action)
    if first.source != WASTE:
        return Message("{action} while it is free to go.", action=action)
    if below := view.pile("w").cards[-2:-1]:
        return Message("{action} to uncover the {card} in the waste.", action=action, card=below[0])
    return Message("{action} to clear the waste.", action=action)


def _action(move: Move, view: View) -> Message:
    """An order that could stand alone, to which the reason is added."""
    if move.verb:
        return Message("Turn a card") if move == DRAW else Message("Redeal")
    card = move.card or view.pile(move.source).cards[-move.count]
    if move.target == "f":
        return Message("Play the {card} to a foundation", card=card)
    if target := view.pile(move.target).cards:
        facts = {"card": card, "onto": target[-1]}
        if move.card:
            return Message("Take the {card} back on to the {onto}", **facts)
        if move.source in INDEX:
            return Message("Move the {card} on to the {onto}", **facts)
        return Message("Play the {card} on to the {onto}", **facts)
    if move.card:
        return Message("Take the {card} back into a space", card=card)
    if move.source in INDEX:
        return Message("Move the {card} into a space", card=card)
    return Message("Play the {card} into a space", card=card)


def _towards(action: Message, step: Step, view: View) -> Message:
    facts = {"action": action, "card": CARDS[step.card]}
    if step.source == WASTE:
        return Message("{action}, as a step towards playing the {card} from the waste.", **facts)
    if step.founds:
        return Message("{action}, as a step towards playing the {card} to a foundation.", **facts)
    if view.tableau[step.source].hidden:
        return Message("{action}, as a step towards turning up the card under the {card}.", **facts)
    return Message("{action}, as a step towards making a space where the {card} lies.", **facts)
