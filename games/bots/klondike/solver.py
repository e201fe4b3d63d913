"""Find a win with every card in sight."""

from games.bots.klondike.beam import Beam
from games.bots.klondike.distance import Distance
from games.bots.klondike.moves import moves_for
from games.bots.klondike.position import Step, read
from games.rules import Move
from games.rules.double_klondike import DoubleKlondike, State

# Budgets count the positions that a search weighs.
QUICK_BUDGET = 80_000
DEFAULT_BUDGET = 700_000

_RULES = DoubleKlondike()


def solve(state: State, budget: int = DEFAULT_BUDGET) -> list[Move] | None:
    """Moves that win from here. None means that none were found, not that there are none."""
    start, talon = read(_RULES.view(state, None), state)
    distance = Distance(talon)
    width = 2
    while budget > 0:
        beam = Beam(talon, distance, takeback=state.takeback, width=width, budget=budget)
        plan = beam.search(start)
        if plan is not None:
            return _replay(state, plan)
        if beam.missed_nothing:
            break
        budget = beam.budget
        width *= 2
    return None


def _replay(state: State, plan: list[Step]) -> list[Move] | None:
    """The plan as moves, if the rules agree that it wins."""
    moves = []
    for step in plan:
        for move in moves_for(step, _RULES.view(state, None)):
            state = _RULES.apply(state, move)
            moves.append(move)
    return moves if _RULES.outcome(state) else None
