"""Playing cards, and how they are written."""

from collections.abc import Iterable
from typing import NamedTuple

ACE, KING = 1, 13
RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
_COURT_NAMES = {1: "ace", 11: "jack", 12: "queen", 13: "king"}


class Card(NamedTuple):
    rank: int
    suit: str

    @staticmethod
    def parse(text: str) -> "Card":
        try:
            return _BY_CODE[text.strip().upper().replace("10", "T")]
        except KeyError:
            raise ValueError(f"{text[:20]!r} is not a card.") from None

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit

    @property
    def red(self) -> bool:
        return self.suit in "DH"

    @property
    def label(self) -> str:
        """Writes the card as it is printed: 10♥."""
        return RANKS[self.rank - 1].replace("T", "10") + SUIT_SIGNS[self.suit]

    @property
    def name(self) -> str:
        """Writes the card as it is spoken: queen of spades."""
        return f"{rank_name(self.rank)} of {SUIT_NAMES[self.suit]}"

    def builds_on(self, other: "Card") -> bool:
        return self.rank + 1 == other.rank and self.red != other.red


# Piles run from the bottom card to the top one; a deck, from the first card dealt to the last.
Cards = tuple[Card, ...]

DECK: Cards = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))
_BY_CODE = {str(card): card for card in DECK}


def rank_name(rank: int) -> str:
    return _COURT_NAMES.get(rank, str(rank))


def suit_up_to(suit: str, rank: int) -> Cards:
    """Lists the cards of a foundation built up to this rank."""
    start = SUITS.index(suit) * KING
    return DECK[start : start + rank]


def parse_cards(text: str) -> Cards:
    return tuple(_BY_CODE.get(code) or Card.parse(code) for code in text.split())


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
