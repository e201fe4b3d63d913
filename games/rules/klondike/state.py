"""A position, and what can be read straight off it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from games.rules import talon
from games.rules.cards import SUITS, Card, Cards
from games.rules.moves import DRAW, REDEAL, Move
from games.rules.tableau import INDEX, NAMES


def foundation_suits(decks: int) -> tuple[str, ...]:
    return tuple(suit for suit in SUITS for _ in range(decks))


@dataclass(frozen=True, slots=True)
class State:
    takeback: bool
    face_down: tuple[Cards, ...]  # a pile
    face_up: tuple[Cards, ...]
    stock: Cards
    waste: Cards = ()
    # Top ranks in the order of `foundation_suits`; of a suit's two, the higher comes first.
    foundations: tuple[int, ...] = (0,) * 8
    redeals: int = 1  # 0 once the waste has been turned over
    taken_back: Cards = ()  # automatic play leaves these where the player put them
    draw: int = 1  # cards at a time
    unlimited: bool = False  # redeals

    @property
    def decks(self) -> int:
        return len(self.foundations) // len(SUITS)

    @property
    def may_redeal(self) -> bool:
        """Says whether a redeal is allowed, now or later."""
        return self.unlimited or bool(self.redeals)

    @property
    def stock_is_seen(self) -> bool:
        return not (self.stock and self.redeals)

    @property
    def stock_move(self) -> Move | None:
        if self.stock:
            return DRAW
        return REDEAL if self.waste and self.may_redeal else None

    @property
    def next_drawn(self) -> Cards:
        return talon.next_drawn(self.stock, self.draw)

    @property
    def threes_can_shift(self) -> bool:
        """Says whether playing from the waste now changes which cards top it after a redeal."""
        return self.draw > 1 and self.may_redeal and bool(self.stock)

    def turned(self) -> "State":
        """Gives the state after `stock_move`."""
        if self.stock:
            return replace(self, stock=self.stock[: -self.draw], waste=self.waste + self.next_drawn)
        return replace(self, stock=self.waste[::-1], waste=(), redeals=0)

    def waste_tops(self) -> Cards:
        return talon.waste_tops(self.stock, self.waste, self.draw, may_redeal=self.may_redeal)

    def heights(self, suit: str) -> tuple[int, ...]:
        first = self.decks * SUITS.index(suit)
        return self.foundations[first : first + self.decks]

    def slots(self, suit: str, height: int) -> list[int]:
        """Finds this suit's foundations of that height."""
        first = self.decks * SUITS.index(suit)
        return [slot for slot, each in enumerate(self.heights(suit), first) if each == height]

    def can_found(self, card: Card) -> bool:
        return card.rank - 1 in self.heights(card.suit)

    def lifted(self, move: Move) -> Cards:
        if move.card:
            return (move.card,)
        pile = self.waste if move.source == "w" else self.face_up[INDEX[move.source]]
        return pile[-move.count :]

    def foundation_plays(self) -> Iterator[tuple[Move, Card]]:
        for name, pile in (*zip(NAMES, self.face_up, strict=False), ("w", self.waste)):
            if pile and self.can_found(pile[-1]):
                yield Move(name, "f"), pile[-1]

    def foundation_tops(self) -> list[Card]:
        tops = zip(self.foundations, foundation_suits(self.decks), strict=True)
        return list(dict.fromkeys(Card(rank, suit) for rank, suit in tops if rank))

    def is_safe(self, card: Card) -> bool:
        return is_safe(card, self.foundations)

    def safe_plays(self) -> Iterator[tuple[Move, Card]]:
        """Lists the plays to the foundations that can never cost the game."""
        for move, card in self.foundation_plays():
            if self.is_safe(card) and not (move.source == "w" and self.threes_can_shift):
                yield move, card


def is_safe(card: Card, foundations: Sequence[int]) -> bool:
    """Says whether this card is as well off on a foundation as it could be in any pile.

    Any twin must have a foundation to go to as well. And it must be of no use in a pile:
    whatever could be built on it, and on that, must be able to go straight up instead.
    """
    suits = foundation_suits(len(foundations) // len(SUITS))
    for suit, height in zip(suits, foundations, strict=True):
        behind = 1 if suit == card.suit else 3 if Card(1, suit).red == card.red else 2
        if height < card.rank - behind:
            return False
    return True
