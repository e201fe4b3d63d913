"""Hints, a solver, grades of deals and trials of moves for Klondike, with one deck or two."""

from games.bots.klondike.graded import GRADED_DEALS
from games.bots.klondike.grades import GRADES, has_grade
from games.bots.klondike.hints import hint
from games.bots.klondike.orders import explain_move
from games.bots.klondike.solver import DEFAULT_BUDGET, QUICK_BUDGET, solve
from games.bots.klondike.tryouts import trials
from games.bots.klondike.winnable import WINNABLE_DEALS

__all__ = [
    "DEFAULT_BUDGET",
    "GRADED_DEALS",
    "GRADES",
    "QUICK_BUDGET",
    "WINNABLE_DEALS",
    "explain_move",
    "has_grade",
    "hint",
    "solve",
    "trials",
]
