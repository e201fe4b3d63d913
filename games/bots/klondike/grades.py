"""How hard a deal is, by how often a simple player wins it. One between grades has neither."""

from random import Random

from games.bots.klondike.players import beginner, slipping, wins
from games.bots.klondike.position import read_all
from games.rules import Message
from games.rules.contract import Choice
from games.rules.klondike.state import State

GRADES = (
    Choice(
        "easy",
        Message("Easy"),
        Message("A simple computer player wins this deal most of the time."),
    ),
    Choice(
        "medium",
        Message("Medium"),
        Message("A simple computer player wins this deal about half the time."),
    ),
    Choice(
        "hard",
        Message("Hard"),
        Message("This deal can be won, but a simple computer player seldom wins it."),
    ),
)

GAMES = 40
WINS = {"easy": range(29, 37), "medium": range(13, 20), "hard": range(3, 7)}
_LEEWAY = 1.5  # wins by which a deal may stray from its grade before it is given up


def has_grade(state: State, grade: str) -> bool:
    """Says whether the deal, played without taking back, has that grade. If so, it can be won."""
    if grade not in WINS:
        raise ValueError(f"There is no grade {grade!r}.")
    (position, talon), band, won = read_all(state), WINS[grade], 0
    # With threes and one redeal, a beginner wins next to nothing.
    player = slipping if state.draw > 1 and not state.unlimited else beginner
    for played in range(1, GAMES + 1):
        won += wins(player(Random(played)), position, talon)
        if not band[0] * played / GAMES - _LEEWAY <= won <= band[-1] * played / GAMES + _LEEWAY:
            return False
    return won in band
