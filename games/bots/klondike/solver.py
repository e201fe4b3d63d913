"""Find a win with every card in sight."""

from collections.abc import Iterator
from itertools import count

from games.bots.klondike.beam import Beam
from games.bots.klondike.distance import EAGER, PATIENT, Distance, Style
from games.bots.klondike.moves import moves_for
from games.bots.klondike.position import Step, read
from games.rules import Move
from games.rules.double_klondike import DoubleKlondike, State

# Budgets count the positions that a search weighs: about 50,000 a second.
QUICK_BUDGET = 40_000
DEFAULT_BUDGET = 350_000

_RULES = DoubleKlondike()


def solve(state: State, budget: int = DEFAULT_BUDGET) -> list[Move] | None:
    """Moves that win from here. None means that none were found, not that there are none."""
    start, talon = read(_RULES.view(state, None), state)
    for width, style, takeback in _attempts(may_take_back=state.takeback):
        beam = Beam(talon, Distance(talon, style), takeback=takeback, width=width, budget=budget)
        plan = beam.search(start)
        if plan is not None:
            return _replay(state, plan)
        budget = beam.budget
        if budget <= 0 or (beam.missed_nothing and takeback == state.takeback):
            break
    return None


def _attempts(*, may_take_back: bool) -> Iterator[tuple[int, Style, bool]]:
    """Ever wider searches, in two styles: a deal that defeats one often falls to the other."""
    for doublings in count(1):
        width = 2**doublings
        yield width, PATIENT, False
        yield width, EAGER, False
        # Take-backs crowd the beam, and few games need them, so they have a search of their own.
        if may_take_back:
            yield width, EAGER, True


def _replay(state: State, plan: list[Step]) -> list[Move] | None:
    """The plan as moves, if the rules agree that it wins."""
    moves = []
    for step in plan:
        for move in moves_for(step, _RULES.view(state, None)):
            state = _RULES.apply(state, move)
            moves.append(move)
    return moves if _RULES.outcome(state) else None
