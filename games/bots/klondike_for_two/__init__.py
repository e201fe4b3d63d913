"""Klondike for Two's computer players, coach and review. They see a view, never the state."""

from games.bots.klondike_for_two.coach import explain_move, hint, worth_an_arrow
from games.bots.klondike_for_two.players import LEVELS, choose_move
from games.bots.klondike_for_two.review import rivals, trials, winning_chance

__all__ = [
    "LEVELS",
    "choose_move",
    "explain_move",
    "hint",
    "rivals",
    "trials",
    "winning_chance",
    "worth_an_arrow",
]
