"""What a review asks of Klondike."""

from statistics import mean

from games.bots.klondike import hint, trials
from games.rules import Move, View

ROUNDS_A_CHANCE = 60


def winning_chance(view: View, seed: int) -> float:
    return mean(trials(view, [None], seed, ROUNDS_A_CHANCE)[0])


def alternatives(view: View) -> list[Move]:
    """Offers only the hint, as games are too long to play out after every move."""
    return [advice.move] if (advice := hint(view)) else []
