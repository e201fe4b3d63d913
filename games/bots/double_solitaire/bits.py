"""Cards as bits, so that a set of cards is one number.

Lower ranks have lower bits. A field pile descends, so the set of its cards says all there is
to say about it: its lowest bit is the top card and its highest the bottom one.
"""

from collections.abc import Iterable, Iterator

from games.rules.cards import DECK, SUITS, Card

RANK_STEP = len(SUITS)  # shifting a card left by this gives the next of its suit
BIT = {card: 1 << place for place, card in enumerate(sorted(DECK))}
CARD = {bit: card for card, bit in BIT.items()}
ANY_CARD = sum(CARD)


def bits(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


def each_card(cards: int) -> Iterator[int]:
    """Yields the lowest card first."""
    while cards:
        card = cards & -cards
        cards ^= card
        yield card


def top_card(pile: int) -> Card:
    return CARD[pile & -pile]


def bottom_card(pile: int) -> Card:
    return CARD[1 << (pile.bit_length() - 1)]


def leads(cards: int, run: int) -> bool:
    """Says whether the run's bottom card is one of these cards."""
    return run & cards > run & ~cards


# The cards that build on each card. 0 stands for no card.
BUILDERS = {0: 0} | {BIT[under]: bits(c for c in DECK if c.builds_on(under)) for under in DECK}
_BEARERS = {0: 0} | {BIT[over]: bits(c for c in DECK if over.builds_on(c)) for over in DECK}

# The cards that may be loaded on each card, under each house rule.
LOADS = {
    "off": dict.fromkeys(BUILDERS, 0),
    "down": BUILDERS,
    "both": {card: BUILDERS[card] | _BEARERS[card] for card in BUILDERS},
}
