"""Proves that a game can't be won, by trying everything that could matter.

Some steps only *prepare*: they turn nothing up and spend nothing, so they can always wait until
another step needs them. After one, the search tries only the steps that it has made possible. One
that changes a foundation may be half of what another needs, so more preparing may follow that.
"""

from collections.abc import Container
from enum import Enum, auto
from typing import NamedTuple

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

# Each position on the way, last first, with the step that was taken from it.
Trail = tuple[Position, Step, "Trail"] | None


class Verdict(Enum):
    WON = auto()
    LOST = auto()
    UNDECIDED = auto()


class Found(NamedTuple):
    verdict: Verdict
    budget: int  # what is left of it
    trail: Trail = None  # to where a win is certain


def is_lost(state: State, budget: int) -> bool:
    """False means that there is no proof, not that there is a win."""
    position, talon = read_all(state)
    if state.decks > 1:  # If a short search can't prove it, a long one seldom can.
        budget //= 8
    # With the whole stock within reach the search is far smaller, and a loss there is a loss.
    easier = talon._replace(draw=1, unlimited=True)
    for each in dict.fromkeys([easier, talon]):
        start = position._replace(first_pass=state.may_redeal and not each.unlimited)
        verdict, budget, _ = search(start, each, takeback=state.takeback, budget=budget)
        if verdict is not Verdict.WON:
            break
    return verdict is Verdict.LOST


def search(start: Position, talon: Talon, *, takeback: bool, budget: int) -> Found:
    is_open = goes_round(start, talon) and talon.draw == 1  # Any card of it can be played.
    seen: set[int] = set()
    # With each position: the step that prepared it, if one did, and those possible before that.
    stack: list[tuple[Position, Trail, Step | None, Container[object]]] = [(start, None, None, ())]
    while stack:
        position, trail, prepared, before = stack.pop()
        if position.is_clear or (is_open and all(len(pile) < 2 for pile in position.piles)):
            return Found(Verdict.WON, budget, trail)
        position = _wound_back(position, talon)
        plain = _packed(position)
        key = plain | (prepared.card << 2 | prepared.founds << 1 | 1 if prepared else 0)
        if key in seen or plain in seen:
            continue
        seen.add(key)
        if (budget := budget - 1) < 0:
            return Found(Verdict.UNDECIDED, 0)
        options = steps(position, talon, takeback=takeback)
        safe = safe_cards(position.wanted)
        forced = [
            step
            for step in options
            if step.founds and safe & ONE[step.card] and (is_open or step.source != WASTE)
        ]
        possible = {step[:3] for step in options}
        may_go_on = not prepared or _may_be_half(prepared, position, safe)
        onward: list[tuple[Step, bool]] = []  # each with whether it only prepares
        for step in () if forced else options:
            prepares = _prepares(step, position, is_open)
            if step[:3] not in before or (prepares and may_go_on):
                onward.append((step, prepares))
        if forced or (not prepared and can_turn(position, talon)):
            onward.append((forced[0] if forced else TURN, False))
        for step, prepares in sorted(onward, key=lambda each: each[1])[::-1]:
            reached, way = after(position, step, talon), (position, step, trail)
            stack.append((reached, way, step, possible) if prepares else (reached, way, None, ()))
    return Found(Verdict.LOST, budget)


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
