"""The steps that lead on from a position.

With unlimited redeals and the whole stock seen, the stock *goes round*: turning it shows nothing
and spends nothing. Turning is then no step of its own, only a part of playing a card from it.
"""

from typing import NamedTuple

from games.bots.klondike.foundations import safe_cards
from games.bots.klondike.position import Position
from games.bots.klondike.tallies import (
    ANY,
    ANY_KIND,
    ANY_PLACE,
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
from games.bots.klondike.talon import Talon, stops, turn

# Where a step takes its card from, if not from the head of the pile with that index.
BUILT, WASTE, FOUNDATION, STOCK = range(-4, 0)


class Step(NamedTuple):
    """A move, with the split or the turns of the stock that it may need first."""

    source: int
    card: int = UNSEEN
    founds: bool = False  # the card goes to a foundation, not to a pile
    turns: int = 0


TURN = Step(STOCK)  # draw, or redeal

Plan = tuple[Step, ...]


def goes_round(position: Position, talon: Talon) -> bool:
    return talon.unlimited and not position.first_pass


def can_turn(position: Position, talon: Talon) -> bool:
    """Says whether TURN is a step here."""
    if position.first_pass:
        return bool(position.stock or position.waste)
    return bool(position.stock) and not talon.unlimited


def steps(position: Position, talon: Talon, *, takeback: bool = False) -> list[Step]:
    """Lists every step but TURN or, if a step is safe, only that one."""
    piles, built, uncovered, wanted, _, _, _ = position
    found = []
    for index, pile in enumerate(piles):
        if pile:
            card = pile[-1]
            if wanted & ANY[card] and uncovered & ANY_KIND[card]:
                found.append(Step(index, card, True))
            if uncovered & ANY_PLACE[card]:
                found.append(Step(index, card))
    found += waste_steps(position, talon)
    for card in each(distinct(built) & distinct(wanted)):
        if uncovered & ANY_KIND[card]:
            found.append(Step(BUILT, card, True))
    for step in found:
        if step.founds and is_safe(step, position, talon):
            return [step]
    if takeback:
        safe = safe_cards(wanted)
        for card in each(wanted >> 2 * NEXT):
            if uncovered & ANY_PLACE[card] and not safe & ONE[card]:
                found.append(Step(FOUNDATION, card))
    return found


def waste_steps(position: Position, talon: Talon) -> list[Step]:
    """Steps that take the fewest turns come first."""
    _, _, uncovered, wanted, waste, stock, _ = position
    if goes_round(position, talon):
        tops = [(turns, stop.top) for turns, stop in stops(waste, stock, talon.draw).items()]
    else:
        tops = [(0, waste.bit_length() - 1)] if waste else []
    found = []
    for turns, top in tops:
        card = talon.cards[top]
        if wanted & ANY[card]:
            found.append(Step(WASTE, card, True, turns))
        if uncovered & ANY_PLACE[card]:
            found.append(Step(WASTE, card, False, turns))
    return found


def is_safe(step: Step, position: Position, talon: Talon) -> bool:
    """Says whether `State.safe_plays` would make this step, given the split that it may need."""
    if step.source == WASTE and (step.turns or threes_can_shift(position, talon)):
        return False
    return step.founds and bool(safe_cards(position.wanted) & ONE[step.card])


def threes_can_shift(position: Position, talon: Talon) -> bool:
    return talon.draw > 1 and bool(position.stock) and (position.first_pass or talon.unlimited)


def after(position: Position, step: Step, talon: Talon) -> Position:
    piles, built, uncovered, wanted, waste, stock, first_pass = position
    source, card, founds, turns = step
    if source == STOCK:
        waste, stock = turn(waste, stock, talon.draw)
        first_pass = first_pass and bool(stock if talon.unlimited else waste)
        return Position(piles, built, uncovered, wanted, waste, stock, first_pass)
    if source == WASTE:
        if turns:
            _, _, waste, stock = stops(waste, stock, talon.draw)[turns]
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
    return Position(piles, built, uncovered, wanted, waste, stock, first_pass)
