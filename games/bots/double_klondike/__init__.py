"""Hints, a solver, grades of deals and trials of moves for Double Klondike."""

from games.bots.double_klondike.graded import GRADED_DEALS
from games.bots.double_klondike.grades import GRADES, has_grade
from games.bots.double_klondike.hints import hint
from games.bots.double_klondike.orders import explain_move
from games.bots.double_klondike.solver import DEFAULT_BUDGET, QUICK_BUDGET, solve
from games.bots.double_klondike.tryouts import trials
from games.bots.double_klondike.winnable import WINNABLE_DEALS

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
