"""The three computer players."""

from random import Random

from games.bots.solitaire.playouts import best_play
from games.bots.solitaire.table import Table
from games.rules import Move, View
from games.rules.contract import Choice

LEVELS = (
    Choice("easy", "Easy", "Plays whatever it notices first, and in free games misses plays."),
    Choice("medium", "Medium", "Sees every play and follows good habits, but never looks ahead."),
    Choice("hard", "Hard", "Remembers every card it has seen and thinks to the end of the game."),
)


def choose_move(view: View, level: str, seed: int) -> Move:
    """The move of the viewer, whose turn it is."""
    table, luck = Table.of(view), Random(seed)
    plays = list(table.plays())
    if level == "easy":
        plays = [
            p for p in plays if not table.is_split(p) and (table.strict or luck.random() > 0.2)
        ]
        luck.shuffle(plays)
    if level == "hard" and len(plays) > 1:
        return table.move(best_play(table, plays, luck))
    return table.move(plays[0] if plays else None)
