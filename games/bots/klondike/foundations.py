"""What follows from the tally of cards that the foundations want next."""

from functools import lru_cache

from games.bots.klondike.tallies import CARDS, CODES, NEXT, ONE, count, each
from games.rules import Card
from games.rules.cards import KING, SUITS

ANY_CARD = ONE[CODES[Card(KING + 1, SUITS[0])]] - 1  # but those that a complete one wants

_CACHE_SIZE = 4096
# By suit: a tally of its cards up to each rank.
_UP_TO = tuple(
    tuple(sum(ONE[suit : NEXT * rank : NEXT]) for rank in range(KING + 2))
    for suit in range(len(SUITS))
)


@lru_cache(maxsize=_CACHE_SIZE)
def heights(wanted: int) -> tuple[tuple[int, ...], ...]:
    """Gives the heights of each suit's foundations, the higher first."""
    suits: list[tuple[int, ...]] = [()] * len(SUITS)
    for code in each(wanted):
        suits[code % NEXT] += (CARDS[code].rank - 1,) * count(wanted, code)
    return tuple(suits)


def founded(wanted: int) -> int:
    return sum(map(sum, heights(wanted)))


@lru_cache(maxsize=_CACHE_SIZE)
def founded_or_wanted(wanted: int) -> int:
    return sum(up_to[suit[0] + 1] for up_to, suit in zip(_UP_TO, heights(wanted), strict=True))


def squared_heights(wanted: int) -> int:
    """Grows fastest when one foundation runs ahead of the others."""
    return sum(height**2 for suit in heights(wanted) for height in suit)


@lru_cache(maxsize=_CACHE_SIZE)
def safe_cards(wanted: int) -> int:
    """Tallies the cards that no pile will need again, by the rule of `State.is_safe`."""
    clubs, diamonds, hearts, spades = (suit[-1] for suit in heights(wanted))
    black, red = min(clubs, spades), min(diamonds, hearts)
    highest = (
        min(clubs + 1, red + 2, spades + 3),
        min(diamonds + 1, black + 2, hearts + 3),
        min(hearts + 1, black + 2, diamonds + 3),
        min(spades + 1, red + 2, clubs + 3),
    )
    return sum(up_to[rank] for up_to, rank in zip(_UP_TO, highest, strict=True))
