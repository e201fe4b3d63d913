"""Find a win with every card in sight."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from games.bots.answer import Answer
from games.bots.klondike.beam import Beam
from games.bots.klondike.distance import EAGER, PATIENT, Distance, Style
from games.bots.klondike.moves import moves_for
from games.bots.klondike.position import RULES, Position, read_all
from games.bots.klondike.proof import Trail, Verdict, search
from games.bots.klondike.steps import TURN, WASTE, Step, after, goes_round
from games.bots.klondike.talon import Talon, stops
from games.rules import Move
from games.rules.klondike.state import State

# Budgets count the positions that a search weighs: about 50,000 a second.
QUICK_BUDGET = 40_000
DEFAULT_BUDGET = 350_000
_GLANCE = 5_000


class _Attempt(NamedTuple):
    width: int
    style: Style
    unlimited: bool  # it redeals freely
    takeback: bool = False


def solve(state: State, budget: int = DEFAULT_BUDGET) -> Answer:
    # A narrow beam wins most deals at once, and by a shorter line than the search of everything.
    if (win := _by_beam(state, min(budget, _GLANCE))) is not None:
        return Answer(win)
    # With two decks, a search of everything only decides games that are nearly over.
    positions = budget // (6 if state.decks == 1 else 100)
    position, talon = read_all(state)
    start = position._replace(first_pass=state.may_redeal and not state.unlimited)
    verdict, trail = search(start, talon, takeback=state.takeback, budget=positions)
    if verdict is Verdict.WON:
        return Answer(_along(trail, state, start, talon))
    easier = talon._replace(draw=1, unlimited=True)
    if verdict is Verdict.UNDECIDED and easier != talon:
        # With the whole stock within reach the search is far smaller, and a loss there is a loss.
        start = start._replace(first_pass=False)
        verdict, _ = search(start, easier, takeback=state.takeback, budget=positions // 4)
    if verdict is Verdict.LOST:
        return Answer(None, is_lost=True)
    return Answer(_by_beam(state, budget) if state.decks > 1 else None)


def _along(trail: Trail, state: State, position: Position, talon: Talon) -> list[Move] | None:
    way: list[tuple[Position, Step]] = []
    while trail:
        searched, step, trail = trail
        way.insert(0, (searched, step))
    plan = []
    for searched, step in way:
        plan.append(_turned_from(position, searched, step, talon))
        position = after(position, plan[-1], talon)
    moves, state = _made(state, plan)
    ending = _by_beam(state, QUICK_BUDGET)
    return None if ending is None else moves + ending


def _turned_from(position: Position, searched: Position, step: Step, talon: Talon) -> Step:
    """The search forgets how far a stock that goes round has been turned."""
    if step.source != WASTE or not goes_round(position, talon):
        return step
    top = stops(searched.waste, searched.stock, talon.draw)[step.turns].top
    ways = stops(position.waste, position.stock, talon.draw).values()
    return step._replace(turns=next(way.turns for way in ways if way.top == top))


def _by_beam(state: State, budget: int) -> list[Move] | None:
    position, talon = read_all(state)
    for width, style, unlimited, takeback in _attempts(state):
        talon = talon._replace(unlimited=unlimited)
        start = position._replace(first_pass=state.may_redeal and not unlimited)
        beam = Beam(talon, Distance(talon, style), takeback=takeback, width=width, budget=budget)
        plan = beam.search(start)
        if plan is not None:
            if state.unlimited and not unlimited:
                plan = list(_with_fewest_turns(plan, start, talon))
            moves, end = _made(state, plan)
            return moves if RULES.outcome(end) else None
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


def _made(state: State, plan: list[Step]) -> tuple[list[Move], State]:
    """Turns the plan into moves, and has the rules make them."""
    moves = []
    for step in plan:
        for move in moves_for(step, RULES.view(state, None)):
            state = RULES.apply(state, move)
            moves.append(move)
    return moves, state
