"""The *talon* is the waste and the stock together, in the order drawn.

Its cards never change places, so a waste or a stock is an integer with a bit for each of them.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple


class Talon(NamedTuple):
    cards: bytes
    draw: int  # cards at a time
    unlimited: bool  # redeals


class Stop(NamedTuple):
    """Where some turns of the stock lead."""

    turns: int
    top: int  # of the waste: an index into the talon's cards
    waste: int
    stock: int


def turn(waste: int, stock: int, draw: int) -> tuple[int, int]:
    """Gives the waste and the stock after a draw, or after a redeal if there is nothing to draw."""
    if not stock:
        return 0, waste
    left = stock
    for _ in range(draw):
        left &= left - 1
    return waste | stock ^ left, left


@lru_cache(maxsize=2048)
def stops(waste: int, stock: int, draw: int) -> Mapping[int, Stop]:
    """Finds the soonest way to each card that can top the waste, by the turns that it takes."""
    found: dict[int, Stop] = {}
    turns = redeals = 0
    while redeals < 2:
        if waste and waste not in found:
            found[waste] = Stop(turns, waste.bit_length() - 1, waste, stock)
        redeals += not stock
        waste, stock = turn(waste, stock, draw)
        turns += 1
    return {stop.turns: stop for stop in found.values()}
