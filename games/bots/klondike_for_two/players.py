"""The three computer players."""

from random import Random

from games.bots.klondike_for_two.habits import careful, plays
from games.bots.klondike_for_two.table import Table
from games.rules import Message, Move, View
from games.rules.contract import Choice

LEVELS = (
    Choice("easy", Message("Easy"), Message("Plays whatever it notices first, and misses plays.")),
    Choice(
        "medium", Message("Medium"), Message("Makes every play it has, even one that helps you.")
    ),
    Choice(
        "hard",
        Message("Hard"),
        Message("Looks after its piles and, once it leads, keeps back the cards that you need."),
    ),
)
OVERLOOKS = 0.25


def choose_move(view: View, level: str, seed: int) -> Move:
    """It must be the viewer's turn."""
    table, luck = Table.of(view), Random(seed)
    if level == "hard":
        return table.move(careful(table))
    noticed = (play for play in plays(table) if level != "easy" or luck.random() >= OVERLOOKS)
    return table.move(next(noticed, None))
