"""Plays Klondike Rush from its own view, as fast as a person might."""

from random import Random
from typing import NamedTuple

from games.rules import Message, Move, View
from games.rules.contract import Choice
from games.rules.view import Activity


class Habits(NamedTuple):
    seconds_a_play: float
    seconds_a_draw: float
    overlooks: float  # how often it turns the stock although it has a play


LEVELS = (
    Choice("easy", Message("Easy"), Message("It dawdles and misses plays. A child can beat it.")),
    Choice("medium", Message("Medium"), Message("It plays at an easy-going adult's pace.")),
    Choice("hard", Message("Hard"), Message("It misses nothing, and its hands are fast.")),
)
HABITS = {"easy": Habits(8, 4, 0.5), "medium": Habits(3.5, 2, 0.1), "hard": Habits(1.6, 0.9, 0)}
WHILE_OTHERS_WAIT = Habits(1.6, 0.7, 0)  # Only its pace is used.


def choose_move(view: View, level: str, seed: int) -> Move:
    """It must not be stuck, so it has a play worth making or else cards to turn."""
    play = min(
        (m for m in view.offers if _worth(view, m)), key=lambda m: -_worth(view, m), default=None
    )
    stock = view.pile("s").tap
    if stock and (not play or Random(seed).random() < HABITS[level].overlooks):
        return stock
    assert play
    return play


def pause_before(view: View, move: Move, level: str, seed: int) -> float:
    """Gives seconds. Nobody who is stuck should have to watch it dawdle."""
    is_awaited = sum(side.activity is Activity.PLAYING for side in view.sides) == 1
    habits = WHILE_OTHERS_WAIT if is_awaited else HABITS[level]
    usual = habits.seconds_a_draw if move.verb else habits.seconds_a_play
    return usual * Random(seed + 1).uniform(0.7, 1.3)


def _worth(view: View, move: Move) -> int:
    """Scoring comes first, then turning up a card, freeing one that scores, and building."""
    if move.verb:
        return 0
    source = view.pile(move.source)
    if move.target == "f":
        return 100 + source.hidden
    if move.source == "w":
        return 1
    if move.count == len(source.cards):
        return 10 + source.hidden
    freed = source.cards[-move.count - 1]
    return 2 * any(
        (pile.suit, pile.size + 1) == (freed.suit, freed.rank) for pile in view.foundations
    )
