"""Find a win with every card in sight."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from games.bots.klondike.beam import Beam
from games.bots.klondike.distance import EAGER, PATIENT, Distance, Style
from games.bots.klondike.moves import moves_for
from games.bots.klondike.position import RULES, Position, read_all
from games.bots.klondike.steps import TURN, WASTE, Step, after
from games.bots.klondike.talon import Talon, stops
from games.rules import Move
from games.rules.klondike.state import State

# Budgets count the positions that a search weighs: about 50,000 a second.
QUICK_BUDGET = 40_000
DEFAULT_BUDGET = 350_000


class _Attempt(NamedTuple):
    width: int
    style: Style
    unlimited: bool  # it redeals freely
    takeback: bool = False


def solve(state: State, budget: int = DEFAULT_BUDGET) -> list[Move] | None:
    """Finds moves that win from here. None means that none were found, not that there are none."""
    position, talon = read_all(state)
    for width, style, unlimited, takeback in _attempts(state):
        talon = talon._replace(unlimited=unlimited)
        start = position._replace(first_pass=state.may_redeal and not unlimited)
        beam = Beam(talon, Distance(talon, style), takeback=takeback, width=width, budget=budget)
        plan = beam.search(start)
        if plan is not None:
            if state.unlimited and not unlimited:
                plan = list(_with_fewest_turns(plan, start, talon))
            return _replay(state, plan)
        budget = beam.budget
        had_every_move = (unlimited, takeback) == (state.unlimited, state.takeback)
        if budget <= 0 or (had_every_move and beam.missed_nothing):
            break
    return None


def _attempts(state: State) -> Iterator[_Attempt]:
    """Searches ever wider, in two styles: a deal that defeats one often falls to the other."""
    for doublings in count(1):
        width = 2**doublings
        # One redeal is often enough where more are allowed, and it makes for a shorter line.
        yield _Attempt(width, PATIENT, unlimited=False)
        yield _Attempt(width, EAGER, state.unlimited)
        # Take-backs crowd the beam, and few games need them, so they have a search of their own.
        if state.takeback:
            yield _Attempt(width, EAGER, state.unlimited, takeback=True)


def _with_fewest_turns(plan: list[Step], position: Position, talon: Talon) -> Iterator[Step]:
    """Makes the same plays, turning a stock that goes round only as far as each card needs."""
    waste, stock = position.waste, position.stock
    for step in plan:
        if step.source == WASTE:
            ways = stops(waste, stock, talon.draw).values()
            yield step._replace(turns=next(w.turns for w in ways if w.waste == position.waste))
        elif step != TURN:
            yield step
        position = after(position, step, talon)
        if step.source == WASTE:
            waste, stock = position.waste, position.stock


def _replay(state: State, plan: list[Step]) -> list[Move] | None:
    """Turns the plan into moves, if the rules agree that it wins."""
    moves = []
    for step in plan:
        for move in moves_for(step, RULES.view(state, None)):
            state = RULES.apply(state, move)
            moves.append(move)
    return moves if RULES.outcome(state) else None
