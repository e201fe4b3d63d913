"""Advice with reasons: what to play, and what a move would pass up."""

from games.bots.hint import Hint
from games.bots.solitaire.bits import CARD, bottom_card, top_card
from games.bots.solitaire.table import ACES, OPPONENT, OWN, Play, Table
from games.rules import Move, View
from games.rules.moves import DISCARD, DRAW


def hint(view: View) -> Hint | None:
    """A good move for the viewer; None unless it is their turn."""
    if not view.offers:
        return None
    table = Table.of(view)
    play = next(table.plays(), None)
    return Hint(table.move(play), _why_play(table, play) if play else _why_carry_on(table))


def missed_play(view: View, move: Move) -> Hint | None:
    """The play that the viewer would pass up by making this move, if it is a draw or a discard."""
    advice = hint(view) if move in (DRAW, DISCARD) else None
    return advice if advice and not advice.move.verb else None


def _why_play(table: Table, play: Play) -> str:
    source, target, cards = play
    card = bottom_card(cards).label
    if target == ACES:
        return f"The {card} can go to the aces."
    if target == OPPONENT:
        return f"The {card} fits on your opponent's pile."
    pile = table.field[target]
    where = f"on to the {top_card(pile).label}" if pile else "into the space"
    if source == OWN:
        return f"The {card} can go {where}."
    if table.is_split(play):
        freed = top_card(table.field[source] ^ cards).label
        return f"Moving the {card} {where} uncovers the {freed} for the aces."
    return f"Moving the {card} {where} opens a space."


def _why_carry_on(table: Table) -> str:
    if table.hand:
        return f"The {CARD[table.hand].label} doesn't fit anywhere, so discard it."
    return "There is nothing to play, so turn a card."
