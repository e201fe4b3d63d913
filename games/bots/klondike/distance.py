"""How far a position looks from a win, to a player who sees every card."""

from functools import lru_cache
from typing import NamedTuple

from games.bots.klondike.foundations import founded, squared_heights
from games.bots.klondike.position import Position
from games.bots.klondike.tallies import CARDS, variety
from games.bots.klondike.talon import Talon


class Style(NamedTuple):
    """A way to play: what each thing adds to the distance."""

    face_down: float  # a card
    depth: float  # the square of a pile's face-down cards
    pile_rank: float  # a rank above seven, of a head or a card under it
    first_pass: float  # a card of the talon
    first_pass_rank: float  # a rank above seven, of such a card
    last_pass: float
    passed_over: float  # more for a card in the waste, in the last pass
    founded: float  # a card
    squared_height: float
    variety: float  # a kind of card to build on


# Tuned for wins on random shuffles; tools/tune_klondike.py does it again.
PATIENT = Style(
    face_down=1.2,
    depth=0.33,
    pile_rank=-0.45,
    first_pass=1.8,
    first_pass_rank=-0.1,
    last_pass=2.6,
    passed_over=1.1,
    founded=0.74,
    squared_height=-0.009,
    variety=-0.97,
)
EAGER = Style(
    face_down=1.8,
    depth=0.21,
    pile_rank=-0.35,
    first_pass=1.7,
    first_pass_rank=-0.12,
    last_pass=2.8,
    passed_over=1.2,
    founded=-1.4,
    squared_height=-0.038,
    variety=-0.99,
)
THOROUGH = Style(
    face_down=0.0,
    depth=0.9,
    pile_rank=-0.18,
    first_pass=1.1,
    first_pass_rank=-0.4,
    last_pass=2.8,
    passed_over=1.2,
    founded=-2.9,
    squared_height=-0.08,
    variety=-1.3,
)

_ABOVE_SEVEN = tuple(card.rank - 7 for card in CARDS)
_CACHE_SIZE = 4096


class Distance:
    """Measures the positions of one game. A step changes few parts, so each part is cached."""

    def __init__(self, talon: Talon, style: Style) -> None:
        self._talon = talon
        self._style = style
        self._piles = lru_cache(_CACHE_SIZE)(self._of_piles)
        self._first_pass = lru_cache(_CACHE_SIZE)(self._of_first_pass)
        self._foundations = lru_cache(_CACHE_SIZE)(self._of_foundations)

    def __call__(self, position: Position) -> float:
        piles, _, uncovered, wanted, waste, stock, first_pass = position
        style = self._style
        if first_pass or self._talon.unlimited:
            talon = self._first_pass(waste | stock)
        else:
            talon = style.last_pass * (waste | stock).bit_count()
            talon += style.passed_over * waste.bit_count()
        table = self._piles(piles) + style.variety * variety(uncovered)
        return talon + table + self._foundations(wanted)

    def _of_piles(self, piles: tuple[bytes, ...]) -> float:
        style = self._style
        distance = style.pile_rank * sum(_ABOVE_SEVEN[card] for card in b"".join(piles))
        for pile in filter(None, piles):
            down = len(pile) - 1
            distance += style.face_down * down + style.depth * down**2
        return distance

    def _of_first_pass(self, unplayed: int) -> float:
        ranks = [
            _ABOVE_SEVEN[card] for at, card in enumerate(self._talon.cards) if unplayed >> at & 1
        ]
        return self._style.first_pass * len(ranks) + self._style.first_pass_rank * sum(ranks)

    def _of_foundations(self, wanted: int) -> float:
        style = self._style
        return style.founded * founded(wanted) + style.squared_height * squared_heights(wanted)
