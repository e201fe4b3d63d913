"""Advice with reasons."""

from games.bots.for_two.habits import plays
from games.bots.for_two.table import Table
from games.bots.hint import Hint
from games.bots.klondike import explain_move
from games.rules import Message, View


def hint(view: View) -> Hint | None:
    """A good move for the viewer; None unless it is their turn."""
    if not view.offers:
        return None
    table = Table.of(view)
    move = table.move(next(plays(table), None))
    if move.verb:
        return Hint(move, Message("There is nothing useful to play."))
    return Hint(move, explain_move(view, move))
