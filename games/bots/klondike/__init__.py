"""Hints and a solver for Double Klondike."""

from games.bots.klondike.hints import hint
from games.bots.klondike.solver import DEFAULT_BUDGET, QUICK_BUDGET, solve
from games.bots.klondike.winnable import WINNABLE_DEALS

__all__ = ["DEFAULT_BUDGET", "QUICK_BUDGET", "WINNABLE_DEALS", "hint", "solve"]
