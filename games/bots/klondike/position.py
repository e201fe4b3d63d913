"""A position as the searches see it.

If any card of some rank and colour is uncovered, one split uncovers whichever of that kind is
wanted. So it doesn't matter which run lies on which card, and a position doesn't record it.
That folds thousands of tables into one, and leaves no splits to search.
"""

from collections.abc import Sequence
from typing import NamedTuple

from games.bots.klondike.foundations import ANY_CARD, heights
from games.bots.klondike.tallies import CODES, KIND, KINGS, ONE, SPACE, UNSEEN
from games.bots.klondike.talon import Talon
from games.rules import Card, View
from games.rules.klondike.rules import DoubleKlondike
from games.rules.klondike.state import State

RULES = DoubleKlondike()  # Once they are dealt, it plays one deck as well as two.


class Position(NamedTuple):
    # Each pile's face-down cards, then its *head*: the face-up card that lies on them.
    piles: tuple[bytes, ...]
    built: int  # tally of the other face-up cards, kings in spaces among them
    uncovered: int  # tally of the kinds with nothing on them, and of the spaces
    wanted: int  # tally of the cards that the foundations take next
    waste: int  # a bit for each card of the talon that is in it
    stock: int
    # Until the redeal. With unlimited redeals, until the last card of the stock has been seen.
    first_pass: bool

    @property
    def decks(self) -> int:
        return len(heights(self.wanted)[0])

    @property
    def is_won(self) -> bool:
        return not self.wanted & ANY_CARD

    @property
    def is_clear(self) -> bool:
        """Every card is built or founded, so the lowest can always go up and the game is won."""
        return not (self.waste or self.stock or any(self.piles))


def read(view: View) -> tuple[Position, Talon]:
    """Reads what a player knows. The cards that the view hides are UNSEEN."""
    stock = view.pile("s")
    face_down = [bytes([UNSEEN] * pile.hidden) for pile in view.tableau]
    return _read(view, face_down, _encode(stock.remembered) or bytes([UNSEEN] * stock.size))


def read_all(state: State) -> tuple[Position, Talon]:
    face_down = [_encode(pile) for pile in state.face_down]
    return _read(RULES.view(state, None), face_down, _encode(state.stock))


def cards_a_draw(view: View) -> int:
    return 3 if view.options["draw"] == "three" else 1


def _read(view: View, face_down: Sequence[bytes], stock: bytes) -> tuple[Position, Talon]:
    piles, built, uncovered = [], 0, 0
    for pile, down in zip(view.tableau, face_down, strict=True):
        run = _encode(pile.cards)
        heads = 1 if down or (run and run[0] not in KINGS) else 0
        piles.append(down + run[:heads])
        built += sum(ONE[card] for card in run[heads:])
        uncovered += KIND[run[-1]] if run else SPACE
    waste = _encode(view.pile("w").cards)
    talon = Talon(
        waste + stock[::-1],
        draw=cards_a_draw(view),
        unlimited=view.options["redeals"] == "unlimited",
    )
    unseen_stock = bool(stock) and not view.pile("s").remembered
    position = Position(
        tuple(piles),
        built,
        uncovered,
        wanted=sum(ONE[CODES[Card(pile.size + 1, pile.suit)]] for pile in view.foundations),
        waste=(1 << len(waste)) - 1,
        stock=((1 << len(stock)) - 1) << len(waste),
        first_pass=unseen_stock if talon.unlimited else bool(view.counters["redeals"]),
    )
    return position, talon


def _encode(cards: Sequence[Card]) -> bytes:
    return bytes([CODES[card] for card in cards])
