"""Cards as small numbers, and counts of cards packed into one integer, for the searches' sake.

A *tally of cards* has two bits for each of the 52. A *tally of kinds* has four bits for each
rank and colour, since cards of one kind take the same cards and fit the same places. Both run
on to a fourteenth rank: a space is the kind that kings build on, and a complete foundation
wants the card after its king.
"""

from collections.abc import Iterator

from games.rules.cards import KING, SUITS, Card

CARDS = tuple(Card(rank, suit) for rank in range(1, KING + 2) for suit in SUITS)
CODES = {card: code for code, card in enumerate(CARDS)}
UNSEEN = len(CARDS)  # stands in for a face-down card, and fits nowhere
NEXT = len(SUITS)  # from a card's code to that of the next in its suit
KINGS = frozenset(CODES[Card(KING, suit)] for suit in SUITS)

SPACE = 1 << 4 * 2 * KING


def _kind(rank: int, red: bool) -> int:
    return SPACE if rank > KING else 1 << 4 * (2 * (rank - 1) + red)


# By code: what to add to a tally for one such card, one of its kind, or one that it builds on.
ONE = (*(1 << 2 * code for code in range(len(CARDS))), 0)
KIND = (*(_kind(card.rank, card.red) for card in CARDS), 0)
PLACE = (*(_kind(card.rank + 1, not card.red) for card in CARDS), 0)
# The same as masks, to ask whether a tally holds any.
ANY = tuple(0b11 * one for one in ONE)
ANY_KIND = tuple(0b1111 * kind for kind in KIND)
ANY_PLACE = tuple(0b1111 * place for place in PLACE)

CLUBS = sum(ONE[::NEXT])
_EACH_CARD = sum(ONE)
_EACH_KIND = sum(set(KIND))


def distinct(cards: int) -> int:
    """Drops the doubles from a tally of cards."""
    return (cards | cards >> 1) & _EACH_CARD


def each(cards: int) -> Iterator[int]:
    """Yields the codes in a tally of cards, highest first, doubles once."""
    while cards:
        code = (cards.bit_length() - 1) >> 1
        yield code
        cards &= ONE[code] - 1


def count(cards: int, code: int) -> int:
    return cards >> 2 * code & 0b11


def one_of_each_kind(kinds: int) -> int:
    """Turns a tally of kinds into one of cards: a club for a black kind, and a heart for a red."""
    kinds |= kinds >> 2
    return (kinds | kinds >> 1) & _EACH_KIND


def variety(kinds: int) -> int:
    """Counts the different kinds in a tally."""
    return one_of_each_kind(kinds).bit_count()
