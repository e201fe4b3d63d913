"""Klondike for Two's computer players, coach and review. They see a view, never the state."""

from games.bots.for_two.coach import hint
from games.bots.for_two.players import LEVELS, choose_move

__all__ = ["LEVELS", "choose_move", "hint"]
