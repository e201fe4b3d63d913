"""Wins a game or proves it lost, by trying everything that could matter, the likeliest first.

Some steps only *prepare*: they turn nothing up and spend nothing, so they can always wait until
another step needs them. After one, the search tries only the steps that it has made possible. One
that changes a foundation may be half of what another needs, so more preparing may follow that.
"""

from collections import Counter
from collections.abc import Container, Iterator
from enum import Enum, auto
from heapq import heappop, heappush
from itertools import count
from math import log
from typing import NamedTuple

from games.bots.klondike.deadlocks import is_deadlocked
from games.bots.klondike.distance import THOROUGH, Distance, Style
from games.bots.klondike.foundations import safe_cards
from games.bots.klondike.position import Position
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

# Each position on the way, last first, with the step that was taken from it.
Trail = tuple[Position, Step, "Trail"] | None

# These add to a position's distance. The first leads away from piles that have been much tried.
_STALENESS, _PREPARING = 6.5, 2.4


class Verdict(Enum):
    WON = auto()
    LOST = auto()
    UNDECIDED = auto()


class Found(NamedTuple):
    verdict: Verdict
    trail: Trail = None  # to where a win is certain


def search(
    start: Position, talon: Talon, style: Style = THOROUGH, *, takeback: bool, budget: int
) -> Found:
    is_open = _is_open(start, talon)
    distance, order = Distance(talon, style), count(0, -1)
    seen: set[int] = set()
    passed: set[object] = set()
    visits: Counter[tuple[bytes, ...]] = Counter()
    # With each position: the step that prepared it, if one did, and those possible before that.
    queue: list[tuple[float, int, Position, Trail, Step | None, Container[object]]]
    queue = [(0, 0, start, None, None, ())]
    while queue:
        _, _, position, trail, prepared, before = heappop(queue)
        if position.is_clear or (is_open and all(len(pile) < 2 for pile in position.piles)):
            return Found(Verdict.WON, trail)
        position = _wound_back(position, talon)
        plain = _packed(position)
        key = plain | (prepared.card << 2 | prepared.founds << 1 | 1 if prepared else 0)
        if key in seen or plain in seen:
            continue
        seen.add(key)
        if len(seen) > budget:
            return Found(Verdict.UNDECIDED)
        # The check is dear, and seldom fails cards that have passed it once.
        unplayed = position.piles, position.waste | position.stock
        if unplayed not in passed and is_deadlocked(position, talon, takeback=takeback):
            continue
        passed.add(unplayed)
        visits[position.piles] += 1
        staleness = _STALENESS * log(visits[position.piles])
        options = steps(position, talon, takeback=takeback)
        possible = {step[:3] for step in options}
        for step, prepares in _onward(position, talon, options, prepared, before):
            reached, way = after(position, step, talon), (position, step, trail)
            rank = distance(reached) + staleness + _PREPARING * prepares
            ready, known = (step, possible) if prepares else (None, set())
            heappush(queue, (rank, next(order), reached, way, ready, known))
    return Found(Verdict.LOST)


def _onward(
    position: Position,
    talon: Talon,
    options: list[Step],
    prepared: Step | None,
    before: Container[object],
) -> Iterator[tuple[Step, bool]]:
    """Yields the steps that could matter, each with whether it only prepares."""
    is_open, safe = _is_open(position, talon), safe_cards(position.wanted)
    for step in options:
        if step.founds and safe & ONE[step.card] and (is_open or step.source != WASTE):
            yield step, False
            return
    may_go_on = not prepared or _may_be_half(prepared, position, safe)
    for step in options:
        prepares = _prepares(step, position, is_open)
        if step[:3] not in before or (prepares and may_go_on):
            yield step, prepares
    if not prepared and can_turn(position, talon):
        yield TURN, False


def _is_open(position: Position, talon: Talon) -> bool:
    """Says whether any card of the talon can be played."""
    return goes_round(position, talon) and talon.draw == 1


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
    """Makes one number, to save memory. Its lowest byte is left for a step."""
    piles, built, _, wanted, waste, stock, first_pass = position
    sizes = int.from_bytes(bytes(map(len, piles))) << 1 | first_pass
    return ((((sizes << 112 | built) << 112 | wanted) << 80 | waste) << 80 | stock) << 8


def _wound_back(position: Position, talon: Talon) -> Position:
    """Forgets how far the stock has been turned, if that puts no other card within reach."""
    piles, built, uncovered, wanted, waste, stock, first_pass = position
    if not goes_round(position, talon) or (stock and waste.bit_count() % talon.draw):
        return position
    return Position(piles, built, uncovered, wanted, 0, waste | stock, first_pass)
