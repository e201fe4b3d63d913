"""One player's half of the table. A pack has one of each card, so its sets of cards are `bits`."""

from dataclasses import dataclass
from random import Random

from games.bots.double_solitaire.bits import ANY_CARD, BIT, RANK_STEP, bits, each_card
from games.rules import Pile
from games.rules.cards import DECK, KING

CLUBS = sum(1 << RANK_STEP * rank for rank in range(KING + 1))  # and one above the king
KINGS = bits(card for card in DECK if card.rank == KING)
# Multiplying a club by these gives the two cards of its rank in that colour.
_RED, _BLACK = 0b0110, 0b1001


def builders(cards: int) -> int:
    """Gives the cards that build on any of these."""
    black, red = (cards | cards >> 3) & CLUBS, (cards >> 1 | cards >> 2) & CLUBS
    return (black * _RED | red * _BLACK) >> RANK_STEP


@dataclass(slots=True)
class Side:
    piles: list[int]  # the face-up cards of each
    face_down: list[tuple[int, ...]]
    stock: list[int]
    discards: list[int]
    knows_stock: bool  # it is made of discards
    founded: int
    to_turn: int  # the stock, the discards and any turned card
    unseen: int
    # The rest follows from the piles, and is kept up as they change.
    face_up: int = 0
    tops: int = 0
    bottoms: int = 0
    covers: int = 0  # the bottoms that lie on face-down cards

    @staticmethod
    def of(piles: list[Pile], stock: Pile, discards: Pile, hand: int, founded: int) -> "Side":
        """The cards that nobody has seen are dealt out in order."""
        shown = bits(c for pile in (*piles, stock, discards) for c in pile.cards + pile.remembered)
        unseen = ANY_CARD ^ (shown | hand | founded)
        side = Side(
            piles=[0] * len(piles),
            face_down=[(0,) * pile.hidden for pile in piles],
            stock=[BIT[card] for card in stock.remembered] or [0] * stock.hidden,
            discards=[BIT[card] for card in discards.cards],
            knows_stock=bool(stock.remembered),
            founded=founded,
            to_turn=bits(stock.remembered + discards.cards) | hand,
            unseen=unseen,
        )
        for place, pile in enumerate(piles):
            if pile.cards:
                side.put(place, bits(pile.cards))
        side.deal_unseen(list(each_card(unseen)))
        return side

    def copy(self) -> "Side":
        return Side(
            self.piles[:],
            self.face_down[:],
            self.stock[:],
            self.discards[:],
            self.knows_stock,
            self.founded,
            self.to_turn,
            self.unseen,
            self.face_up,
            self.tops,
            self.bottoms,
            self.covers,
        )

    def shuffle_unseen(self, luck: Random) -> None:
        cards = list(each_card(self.unseen))
        luck.shuffle(cards)
        self.deal_unseen(cards)

    def deal_unseen(self, cards: list[int]) -> None:
        self.face_down = [tuple(cards.pop() for _ in pile) for pile in self.face_down]
        if not self.knows_stock:
            self.stock = cards
            self.to_turn = self.to_turn & ~self.unseen | sum(cards)

    def place_of(self, card: int) -> int:
        """Finds the pile that has this card face up."""
        place = 0
        while not self.piles[place] & card:
            place += 1
        return place

    def put(self, place: int, run: int) -> None:
        pile = self.piles[place]
        self.piles[place] = pile | run
        self.face_up |= run
        self.tops ^= pile & -pile | run & -run
        if not pile:
            bottom = 1 << run.bit_length() - 1
            self.bottoms |= bottom
            if self.face_down[place]:
                self.covers |= bottom

    def lift(self, place: int, run: int) -> None:
        left = self.piles[place] = self.piles[place] ^ run
        self.face_up ^= run
        self.tops ^= left & -left | run & -run
        if not left:
            self.bottoms &= ~run
            self.covers &= ~run
            if under := self.face_down[place]:
                self.face_down[place] = under[:-1]
                self.unseen ^= under[-1]
                self.put(place, under[-1])
