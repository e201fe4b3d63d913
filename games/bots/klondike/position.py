"""A position as the searches see it, and the steps that lead on from it.

If any card of some rank and colour is uncovered, one split uncovers whichever of that kind is
wanted. So it doesn't matter which run lies on which card, and a position doesn't record it.
That folds thousands of tables into one, and leaves no splits to search.
"""

from collections.abc import Sequence
from typing import NamedTuple

from games.bots.klondike.foundations import COMPLETE, safe_cards
from games.bots.klondike.tallies import (
    ANY,
    ANY_KIND,
    ANY_PLACE,
    CODES,
    KIND,
    KINGS,
    NEXT,
    ONE,
    PLACE,
    SPACE,
    UNSEEN,
    distinct,
    each,
)
from games.rules import Card, View
from games.rules.double_klondike import State

# Where a step takes its card from, if not from the head of the pile with that index.
BUILT, WASTE, FOUNDATION, STOCK = range(-4, 0)


class Step(NamedTuple):
    """A move, with the split that it may need first."""

    source: int
    card: int = UNSEEN
    founds: bool = False  # the card goes to a foundation, not to a pile


TURN = Step(STOCK)  # draw, or redeal


class Position(NamedTuple):
    # Each pile's face-down cards, then its *head*: the face-up card that lies on them.
    piles: tuple[bytes, ...]
    built: int  # tally of the other face-up cards, kings in spaces among them
    uncovered: int  # tally of the kinds with nothing on them, and of the spaces
    wanted: int  # tally of the cards that the foundations take next
    # The *talon* is the waste and the stock, in the order drawn. These have a bit for each card.
    waste: int
    stock: int
    redeals: int

    @property
    def is_won(self) -> bool:
        return self.wanted == COMPLETE

    def turned(self) -> "Position | None":
        """After a draw or the redeal, if there is one to make."""
        piles, built, uncovered, wanted, waste, stock, redeals = self
        if stock:
            top = stock & -stock
            return Position(piles, built, uncovered, wanted, waste | top, stock ^ top, redeals)
        if waste and redeals:
            return Position(piles, built, uncovered, wanted, 0, waste, redeals - 1)
        return None


def read(view: View, state: State | None = None) -> tuple[Position, bytes]:
    """The position and its talon. Cards that the view hides are UNSEEN, unless given the state."""
    piles, built, uncovered = [], 0, 0
    for index, pile in enumerate(view.tableau):
        run = _encode(pile.cards)
        down = _encode(state.face_down[index]) if state else bytes([UNSEEN] * pile.hidden)
        heads = 1 if down or (run and run[0] not in KINGS) else 0
        piles.append(down + run[:heads])
        built += sum(ONE[card] for card in run[heads:])
        uncovered += KIND[run[-1]] if run else SPACE
    wanted = sum(ONE[CODES[Card(pile.size + 1, pile.suit)]] for pile in view.foundations)
    waste, stock = view.pile("w"), view.pile("s")
    to_come = _encode(state.stock if state else stock.remembered) or bytes([UNSEEN] * stock.size)
    position = Position(
        tuple(piles),
        built,
        uncovered,
        wanted,
        waste=(1 << waste.size) - 1,
        stock=((1 << stock.size) - 1) << waste.size,
        redeals=view.counters["redeals"],
    )
    return position, _encode(waste.cards) + to_come[::-1]


def steps(position: Position, talon: bytes, takeback: bool) -> list[tuple[Step, Position]]:
    """Every step but turning the stock, and where it leads; only a safe one, if there is any."""
    piles, built, uncovered, wanted, waste, _, _ = position
    found = []
    for index, pile in enumerate(piles):
        if pile:
            card = pile[-1]
            if wanted & ANY[card] and uncovered & ANY_KIND[card]:
                found.append(Step(index, card, True))
            if uncovered & ANY_PLACE[card]:
                found.append(Step(index, card))
    if waste:
        card = talon[waste.bit_length() - 1]
        if wanted & ANY[card]:
            found.append(Step(WASTE, card, True))
        if uncovered & ANY_PLACE[card]:
            found.append(Step(WASTE, card))
    for card in each(distinct(built) & distinct(wanted)):
        if uncovered & ANY_KIND[card]:
            found.append(Step(BUILT, card, True))
    safe = safe_cards(wanted)
    for step in found:
        if step.founds and safe & ONE[step.card]:
            return [(step, _after(position, step))]
    if takeback:
        for card in each(wanted >> 2 * NEXT):
            if uncovered & ANY_PLACE[card] and not safe & ONE[card]:
                found.append(Step(FOUNDATION, card))
    return [(step, _after(position, step)) for step in found]


def is_safe(step: Step, position: Position) -> bool:
    return step.founds and bool(safe_cards(position.wanted) & ONE[step.card])


def _after(position: Position, step: Step) -> Position:
    piles, built, uncovered, wanted, waste, stock, redeals = position
    source, card, founds = step
    if source == WASTE:
        waste ^= 1 << waste.bit_length() - 1
    elif source == FOUNDATION:
        wanted += ONE[card] - ONE[card + NEXT]
    elif source == BUILT:
        built -= ONE[card]
        uncovered += PLACE[card] - KIND[card]
    else:
        rest = piles[source][:-1]
        uncovered += (KIND[rest[-1]] if rest else SPACE) - KIND[card]
        if len(rest) == 1 and rest[0] in KINGS:
            built += ONE[rest[0]]
            rest = b""
        piles = (*piles[:source], rest, *piles[source + 1 :])
    if founds:
        wanted += ONE[card + NEXT] - ONE[card]
    else:
        built += ONE[card]
        uncovered += KIND[card] - PLACE[card]
    return Position(piles, built, uncovered, wanted, waste, stock, redeals)


def _encode(cards: Sequence[Card]) -> bytes:
    return bytes([CODES[card] for card in cards])
