"""A move in words, as an order to the player."""

from games.bots.klondike.position import cards_a_draw
from games.rules import Message, Move, View
from games.rules.moves import DRAW, REDEAL
from games.rules.tableau import INDEX


def explain_move(view: View, move: Move) -> str:
    """Words any legal move as one whole sentence."""
    if move == REDEAL:
        return Message("Redeal.")
    if move == DRAW:
        return _draw(view)
    card = move.card or view.pile(move.source).cards[-move.count]
    if move.target == "f":
        return Message("Play the {card} to a foundation.", card=card)
    if target := view.pile(move.target).cards:
        facts = {"card": card, "onto": target[-1]}
        if move.card:
            return Message("Take the {card} back on to the {onto}.", **facts)
        if move.source in INDEX:
            return Message("Move the {card} on to the {onto}.", **facts)
        return Message("Play the {card} on to the {onto}.", **facts)
    if move.card:
        return Message("Take the {card} back into a space.", card=card)
    if move.source in INDEX:
        return Message("Move the {card} into a space.", card=card)
    return Message("Play the {card} into a space.", card=card)


def _draw(view: View) -> Message:
    match min(cards_a_draw(view), view.pile("s").size):
        case 1:
            return Message("Turn a card.")
        case 2:
            return Message("Turn the last two cards.")
    return Message("Turn three cards.")
