"""A Klondike's stock and waste, which are turned one or three cards at a time."""

from typing import Any

from games.rules.cards import Cards
from games.rules.deeds import Wordings
from games.rules.messages import Message, wording
from games.rules.moves import REDEAL, Move

DEEDS: Wordings = {
    "turned_two": wording("{player} turned up the {first} and the {card}"),
    "turned_three": wording("{player} turned up the {first}, the {second} and the {card}"),
    "redealt": wording("{player} turned the waste over"),
}


def next_drawn(stock: Cards, step: int) -> Cards:
    """Lists the cards in the order in which they reach the waste."""
    return stock[: -step - 1 : -1]


def drawing(cards: Cards) -> tuple[str, dict[str, Any]]:
    """Gives the kind of deed, and its facts."""
    *covered, card = cards
    others = dict(zip(("first", "second"), covered, strict=False))
    return ("turned", "turned_two", "turned_three")[len(covered)], {"card": card, **others}


def waste_tops(stock: Cards, waste: Cards, step: int, *, may_redeal: bool) -> Cards:
    """Finds the cards that come to top the waste if the stock is turned and none is played."""
    talon = waste + stock[::-1]
    sizes = {*range(len(waste), len(talon), step), len(talon)}
    if may_redeal:
        sizes.update(range(step, len(talon), step))
    return tuple(talon[size - 1] for size in sorted(sizes) if size)


def why_not_turned(move: Move, stock: Cards, waste: Cards, *, may_redeal: bool) -> str:
    """`move` is a draw or a redeal that is not allowed."""
    if move == REDEAL and not may_redeal:
        return Message("You have had your one redeal.")
    if stock:
        return Message("Turn the rest of the stock before you redeal.")
    if waste and may_redeal:
        return Message("The stock is empty. Redeal to go through the waste again.")
    return Message("There is nothing left to turn.")
