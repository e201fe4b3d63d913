"""Proves that a game can't be won, by trying everything that could matter.

Some steps only *prepare*: they turn nothing up and spend nothing, so they can always wait until
another step needs them. After one, the search tries only the steps that it has made possible. One
that changes a foundation may be half of what another needs, so more preparing may follow that.
"""

from enum import Enum, auto

from games.bots.klondike.foundations import safe_cards
from games.bots.klondike.position import Position, read_all
from games.bots.klondike.steps import (
    BUILT,
    FOUNDATION,
    TURN,
    WASTE,
    Step,
    after,
    can_turn,
    goes_round,
    steps,
)
from games.bots.klondike.tallies import ANY, NEXT, ONE
from games.bots.klondike.talon import Talon
from games.rules.klondike.state import State


class Verdict(Enum):
    WON = auto()
    LOST = auto()
    UNDECIDED = auto()


def is_lost(state: State, budget: int) -> bool:
    """False means that there is no proof, not that there is a win."""
    position, talon = read_all(state)
    # With the whole stock within reach the search is far smaller, and a loss there is a loss.
    easier = talon._replace(draw=1, unlimited=True)
    for each in dict.fromkeys([easier, talon]):
        start = position._replace(first_pass=state.may_redeal and not each.unlimited)
        verdict, budget = search(start, each, takeback=state.takeback, budget=budget)
        if verdict is not Verdict.WON:
            break
    return verdict is Verdict.LOST


def search(start: Position, talon: Talon, *, takeback: bool, budget: int) -> tuple[Verdict, int]:
    """Gives what is left of the budget too."""
    is_open = goes_round(start, talon) and talon.draw == 1  # Any card of it can be played.
    seen: set[int] = set()
    # With each position: the step that prepared it, if one did, and those possible before that.
    stack: list[tuple[Position, Step | None, set[tuple[int, int, bool]]]] = [(start, None, set())]
    while stack:
        position, prepared, before = stack.pop()
        if position.is_clear or (is_open and all(len(pile) < 2 for pile in position.piles)):
            return Verdict.WON, budget
        position = _wound_back(position, talon)
        plain = _packed(position)
        key = plain | (prepared.card << 2 | prepared.founds << 1 | 1 if prepared else 0)
        if key in seen or plain in seen:
            continue
        seen.add(key)
        if (budget := budget - 1) < 0:
            return Verdict.UNDECIDED, 0
        options = steps(position, talon, takeback=takeback)
        safe = safe_cards(position.wanted)
        forced = [
            step
            for step in options
            if step.founds and safe & ONE[step.card] and (is_open or step.source != WASTE)
        ]
        if forced:
            stack.append((after(position, forced[0], talon), None, set()))
            continue
        possible = {step[:3] for step in options}
        may_go_on = not prepared or _may_be_half(prepared, position, safe)
        later, sooner = [], []
        for step in options:
            is_new = step[:3] not in before
            if not _prepares(step, position, is_open):
                if is_new:
                    sooner.append((after(position, step, talon), None, set()))
            elif is_new or may_go_on:
                later.append((after(position, step, talon), step, possible))
        if not prepared and can_turn(position, talon):
            later.append((after(position, TURN, talon), None, set()))
        stack += [*reversed(later), *reversed(sooner)]
    return Verdict.LOST, budget


def _prepares(step: Step, position: Position, is_open: bool) -> bool:
    if step.source == WASTE:
        return is_open
    return step.source in (BUILT, FOUNDATION) or len(position.piles[step.source]) == 1


def _may_be_half(step: Step, position: Position, safe: int) -> bool:
    """Says whether the next card of the suit could follow, once it had a place or was uncovered."""
    if step.source == FOUNDATION:
        return not safe & ONE[step.card - NEXT]
    card = step.card + NEXT
    is_a_head = any(pile[-1] == card for pile in position.piles if pile)
    return step.founds and bool(is_a_head or position.built & ANY[card])


def _packed(position: Position) -> int:
    """One number takes a third of the memory. Its lowest byte is left for a step."""
    piles, built, _, wanted, waste, stock, first_pass = position
    sizes = int.from_bytes(bytes(map(len, piles))) << 1 | first_pass
    return ((((sizes << 112 | built) << 112 | wanted) << 80 | waste) << 80 | stock) << 8


def _wound_back(position: Position, talon: Talon) -> Position:
    """Forgets how far the stock has been turned, if that puts no other card within reach."""
    piles, built, uncovered, wanted, waste, stock, first_pass = position
    if not goes_round(position, talon) or (stock and waste.bit_count() % talon.draw):
        return position
    return Position(piles, built, uncovered, wanted, 0, waste | stock, first_pass)
