"""A *dig* is a shortest way to turn up a face-down card or, once there is none, to a certain win.

With unlimited redeals a card keeps in the stock, where it can still go either way. So it is played
only as part of a dig. As with plans, what the search reached it reaches again from one step nearer.
"""

from math import sqrt
from typing import NamedTuple

from games.bots.klondike.foundations import founded, heights
from games.bots.klondike.position import Position
from games.bots.klondike.prospects import can_move, is_playable, stuckness
from games.bots.klondike.steps import WASTE, Plan, after, goes_round, steps, threes_can_shift
from games.bots.klondike.tallies import UNSEEN
from games.bots.klondike.talon import Talon, stops

# The search goes no further once it has met so many positions: with a dig in hand, and without.
ENOUGH_POSITIONS = 150
MAX_POSITIONS = 1200


class DigWeights(NamedTuple):
    step: float
    turn: float  # of the stock
    depth: float  # a card under the one turned up
    free_head: float  # that can turn up another at once
    stuck_head: float
    talon: float  # a card
    in_reach: float  # the root of the talon's playable cards that can top the waste
    third: float  # a playable card that tops the waste in the next pass, at draw three
    founded: float  # a card
    spread: float  # a rank between the highest foundation and the lowest


# Tuned for wins on random shuffles; tools/tune_klondike.py does it again.
DIGGING = DigWeights(
    step=-1.9,
    turn=-0.03,
    depth=0.95,
    free_head=2.0,
    stuck_head=-2.5,
    talon=1.6,
    in_reach=3.9,
    third=1.2,
    founded=1.9,
    spread=1.5,
)


def pays_to_dig(position: Position, talon: Talon) -> bool:
    """With two decks the search is far larger, and wins no more games than plans do."""
    return talon.unlimited and position.decks == 1


def best_dig(start: Position, talon: Talon, weights: DigWeights, *, takeback: bool) -> Plan:
    digs = _digs(start, talon, takeback=takeback)
    return max(digs, key=lambda dig: _worth(dig, digs[dig], talon, weights), default=())


def _digs(start: Position, talon: Talon, *, takeback: bool) -> dict[Plan, Position]:
    # Until the whole stock has been seen, nobody can tell what shifting the threes would hide.
    spares_waste = start.first_pass and threes_can_shift(start, talon)
    digs: dict[Plan, Position] = {}
    met = {start}
    layer: list[tuple[Position, Plan]] = [(start, ())]
    while layer and len(met) <= (ENOUGH_POSITIONS if digs else MAX_POSITIONS):
        further = []
        for position, route in layer:
            for step in steps(position, talon, takeback=takeback):
                if spares_waste and step.source == WASTE:
                    continue
                if (reached := after(position, step, talon)) in met:
                    continue
                if reached.is_clear or (step.source >= 0 and len(position.piles[step.source]) > 1):
                    digs.setdefault((*route, step), reached)
                else:
                    met.add(reached)
                    further.append((reached, (*route, step)))
        layer = further
    return digs


def _worth(dig: Plan, end: Position, talon: Talon, weights: DigWeights) -> float:
    tops = [height for suit in heights(end.wanted) for height in suit]
    score = weights.step * len(dig) + weights.turn * sum(step.turns for step in dig)
    score += weights.founded * founded(end.wanted) + weights.spread * (max(tops) - min(tops))
    for pile in filter(None, end.piles):
        if pile[-1] == UNSEEN:
            score += weights.depth * (len(pile) - 1)
        elif can_move(pile[-1], end):
            score += weights.free_head * (len(pile) > 1)
        else:
            score += weights.stuck_head * stuckness(pile, end)
    return score + _worth_of_talon(end, talon, weights)


def _worth_of_talon(end: Position, talon: Talon, weights: DigWeights) -> float:
    unplayed = end.waste | end.stock
    cards = [card for at, card in enumerate(talon.cards) if unplayed >> at & 1]
    thirds = cards[2:-1:3] + cards[-1:]
    ways = stops(end.waste, end.stock, talon.draw).values() if goes_round(end, talon) else ()
    return (
        weights.talon * len(cards)
        + weights.third * sum(is_playable(card, end) for card in thirds)
        + weights.in_reach * sqrt(sum(is_playable(talon.cards[way.top], end) for way in ways))
    )
