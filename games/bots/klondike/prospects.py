"""How promising a position looks to a player who cannot see the face-down cards."""

from typing import NamedTuple

from games.bots.klondike.foundations import founded, heights, squared_heights
from games.bots.klondike.position import Position
from games.bots.klondike.tallies import (
    ANY,
    ANY_KIND,
    ANY_PLACE,
    CARDS,
    KIND,
    KINGS,
    NEXT,
    ONE,
    PLACE,
    UNSEEN,
    count,
    variety,
)
from games.bots.klondike.talon import Talon


class Weights(NamedTuple):
    face_down: float  # a card
    depth: float  # the square of a pile's face-down cards
    head: float
    free_head: float  # a face-down card under a head that can move at once
    stuck_head: float  # see `stuckness`
    first_pass: float  # a card of the talon
    last_pass: float
    stranded: float  # a card that the last pass would leave in the waste
    playable_waste: float
    founded: float  # a card
    squared_height: float
    lead: float  # a rank by which a foundation is ahead of its twin
    variety: float  # a kind of card to build on


# Tuned for wins on random shuffles; tools/tune_klondike.py does it again.
WITHOUT_TAKEBACK = Weights(
    face_down=-8.1,
    depth=-0.38,
    head=-1.4,
    free_head=0.25,
    stuck_head=-1.5,
    first_pass=-2.0,
    last_pass=-3.2,
    stranded=-2.1,
    playable_waste=1.5,
    founded=-0.07,
    squared_height=-0.072,
    lead=0.36,
    variety=0.37,
)
WITH_TAKEBACK = Weights(
    face_down=-8.8,
    depth=-0.41,
    head=-0.14,
    free_head=0.35,
    stuck_head=-1.6,
    first_pass=-2.1,
    last_pass=-3.6,
    stranded=-2.1,
    playable_waste=1.3,
    founded=1.0,
    squared_height=-0.026,
    lead=0.5,
    variety=0.2,
)

# By code: the two different cards that this one builds on.
_BUILDS_ON = tuple(
    tuple(code for code, other in enumerate(CARDS) if card.builds_on(other)) for card in CARDS
)


class Prospects:
    """Scores the positions of one game: the higher, the better."""

    def __init__(self, talon: Talon, weights: Weights) -> None:
        self._talon = talon.cards
        self._unlimited = talon.unlimited
        self._weights = weights

    def __call__(self, position: Position) -> float:
        return self._of_piles(position) + self._of_talon(position) + self._of_foundations(position)

    def _of_piles(self, position: Position) -> float:
        weights = self._weights
        score = weights.variety * variety(position.uncovered)
        for pile in filter(None, position.piles):
            head, down = pile[-1], len(pile) - 1
            score += weights.head + weights.face_down * down + weights.depth * down**2
            if can_move(head, position):
                score += weights.free_head * down
            elif head != UNSEEN:
                score += weights.stuck_head * stuckness(pile, position)
        return score

    def _of_talon(self, position: Position) -> float:
        weights, waste = self._weights, position.waste
        cards = (waste | position.stock).bit_count()
        if position.first_pass or self._unlimited:
            score = weights.first_pass * cards
        else:
            score = weights.last_pass * cards + weights.stranded * self._stranded(position)
        top = self._talon[waste.bit_length() - 1] if waste else UNSEEN
        return score + weights.playable_waste * is_playable(top, position)

    def _of_foundations(self, position: Position) -> float:
        weights, wanted = self._weights, position.wanted
        return (
            weights.founded * founded(wanted)
            + weights.squared_height * squared_heights(wanted)
            + weights.lead * sum(suit[0] - suit[-1] for suit in heights(wanted))
        )

    def _stranded(self, position: Position) -> int:
        """Counts the cards that stay in the waste if the remembered stock is played as it comes."""
        _, _, uncovered, wanted, waste, stock, _ = position
        while waste or stock:
            top = waste.bit_length() - 1
            card = self._talon[top] if waste else UNSEEN
            if wanted & ANY[card]:
                wanted += ONE[card + NEXT] - ONE[card]
                waste ^= 1 << top
            elif uncovered & ANY_PLACE[card]:
                uncovered += KIND[card] - PLACE[card]
                waste ^= 1 << top
            elif stock:
                waste |= stock & -stock
                stock &= stock - 1
            else:
                break
        return waste.bit_count()


def is_playable(card: int, position: Position) -> bool:
    """Says whether a card of the talon could be played, if it topped the waste."""
    return bool(position.wanted & ANY[card] or position.uncovered & ANY_PLACE[card])


def stuckness(pile: bytes, position: Position) -> float:
    """Counts the pile's cards, halved for each place to come for its head."""
    return 0 if pile[-1] in KINGS else len(pile) / (1 << _places_to_come(pile[-1], position))


def can_move(head: int, position: Position) -> bool:
    uncovered = position.uncovered
    can_found = position.wanted & ANY[head] and uncovered & ANY_KIND[head]
    return bool(can_found or uncovered & ANY_PLACE[head])


def _places_to_come(head: int, position: Position) -> int:
    """Counts the cards that this one builds on which are still face down or in the talon."""
    to_come = 0
    for code in _BUILDS_ON[head]:
        rank, suit = CARDS[code].rank, code % NEXT
        to_come += sum(height < rank for height in heights(position.wanted)[suit])
        to_come -= count(position.built, code)
        to_come -= sum(pile[-1] == code for pile in position.piles if pile)
    return to_come
