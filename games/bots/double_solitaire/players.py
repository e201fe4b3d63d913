"""The three computer players."""

from collections.abc import Callable
from random import Random

from games.bots.double_solitaire.playouts import best_choice
from games.bots.double_solitaire.table import OWN, Play, Table
from games.rules import Message, Move, View
from games.rules.contract import Choice

LEVELS = (
    Choice(
        "easy",
        Message("Easy"),
        Message("Plays whatever it notices first, and in free games misses plays."),
    ),
    Choice(
        "medium",
        Message("Medium"),
        Message("Sees every play and has good habits, but never looks ahead."),
    ),
    Choice(
        "hard",
        Message("Hard"),
        Message("Remembers every card it has seen and thinks to the end of the game."),
    ),
)

# A beginner watches the card in their hand, and forgets the field and their discard pile.
OVERLOOKS_TURNED_CARD, OVERLOOKS_OTHERS = 0.1, 0.3


def choose_move(view: View, level: str, seed: int) -> Move:
    """It must be the viewer's turn."""
    table = Table.of(view)
    return table.move(_PLAYERS[level](table, Random(seed)))


def _beginner(table: Table, luck: Random) -> Play | None:
    plays = [play for play in table.plays() if not table.is_split(play)]
    if not table.strict:
        plays = [play for play in plays if luck.random() >= _chance_of_overlooking(table, play)]
    return luck.choice(plays) if plays else None


def _chance_of_overlooking(table: Table, play: Play) -> float:
    return OVERLOOKS_TURNED_CARD if table.hand and play[0] == OWN else OVERLOOKS_OTHERS


def _rule_of_thumb(table: Table, luck: Random) -> Play | None:
    return next(table.plays(), None)


_PLAYERS: dict[str, Callable[[Table, Random], Play | None]] = {
    "easy": _beginner,
    "medium": _rule_of_thumb,
    "hard": best_choice,
}
