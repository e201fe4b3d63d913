"""The three computer players."""

from random import Random

from games.bots.for_two.habits import plays
from games.bots.for_two.table import Table
from games.rules import Message, Move, View
from games.rules.contract import Choice

LEVELS = (
    Choice("easy", Message("Easy"), Message("Plays whatever it notices first, and misses plays.")),
    Choice("medium", Message("Medium"), Message("Sees every play, but never looks ahead.")),
    Choice("hard", Message("Hard"), Message("Keeps back the cards that you are waiting for.")),
)
OVERLOOKS = 0.2


def choose_move(view: View, level: str, seed: int) -> Move:
    """The move of the viewer, whose turn it is."""
    table, luck = Table.of(view), Random(seed)
    noticed = (play for play in plays(table) if level != "easy" or luck.random() >= OVERLOOKS)
    return table.move(next(noticed, None))
