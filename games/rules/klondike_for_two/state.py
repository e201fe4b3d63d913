"""A position in Klondike for Two, and what can be read straight off it."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.rules import tableau
from games.rules.cards import DECK, SUITS, Card, Cards
from games.rules.moves import DISCARD, DRAW, PASS, Move
from games.rules.tableau import INDEX

MAX_SPLITS = 20
PILES = tableau.NAMES[:7]
THEIR_PILES = tuple(f"o{name}" for name in PILES)
ALL_CARDS = len(DECK)  # of one player


@dataclass(frozen=True, slots=True)
class State:
    face_down: tuple[tuple[Cards, ...], ...]  # a seat, then a pile
    face_up: tuple[tuple[Cards, ...], ...]
    stocks: tuple[Cards, ...]  # a seat
    discards: tuple[Cards, ...] = ((), ())
    # A foundation lists the seat that played each card. A suit has two, the higher first.
    foundations: tuple[tuple[int, ...], ...] = ((),) * 8
    hand: Cards = ()  # the turned card, if any
    turn: int = 0
    turned_over: tuple[bool, ...] = (False, False)  # a stock made of discards has been seen
    moves_made: int = 0  # this turn
    splits: int = 0  # this turn
    idle: bool = True  # this turn, so far
    idle_turns: int = 0  # finished ones, in a row

    def score(self, seat: int) -> int:
        return sum(foundation.count(seat) for foundation in self.foundations)

    def held(self, seat: int) -> Cards:
        return self.hand if seat == self.turn else ()

    def cards_to_turn(self, seat: int) -> Cards:
        return self.stocks[seat] + self.discards[seat] + self.held(seat)

    def pile(self, name: str) -> Cards:
        """Gives the face-up cards of one of the mover's own piles."""
        if name in PILES:
            return self.face_up[self.turn][INDEX[name]]
        return self.hand if name == "h" else self.discards[self.turn]

    def under(self, move: Move) -> Cards:
        """Gives the face-down cards that this move leaves bare."""
        is_whole = move.source in PILES and move.count == len(self.pile(move.source))
        return self.face_down[self.turn][INDEX[move.source]] if is_whole else ()

    def heights(self, suit: str) -> tuple[int, int]:
        first = 2 * SUITS.index(suit)
        return len(self.foundations[first]), len(self.foundations[first + 1])

    def can_found(self, card: Card) -> bool:
        return card.rank - 1 in self.heights(card.suit)

    @property
    def stock_move(self) -> Move:
        """Gives the one move that is always open."""
        return DISCARD if self.hand else DRAW if self.cards_to_turn(self.turn) else PASS

    def is_split(self, move: Move) -> bool:
        on_table = move.source in PILES and move.target in PILES
        return on_table and move.count < len(self.pile(move.source))

    def is_useful(self, move: Move) -> bool:
        """Every play is useful, but for a split that frees nothing for the foundations."""
        return not self.is_split(move) or self.can_found(self.pile(move.source)[-move.count - 1])

    def plays(self) -> Iterator[Move]:
        """Lists every legal move of a card, which leaves out `stock_move`."""
        piles, own = self.face_up[self.turn], "h" if self.hand else "w"
        for name in (*PILES, own):
            if (pile := self.pile(name)) and self.can_found(pile[-1]):
                yield Move(name, "f")
        for move in tableau.run_moves(piles, self.face_down[self.turn], kings_only=True):
            if self.splits < MAX_SPLITS or not self.is_split(move):
                yield move
        if pile := self.pile(own):
            yield from (Move(own, to) for to in tableau.places(piles, pile[-1], kings_only=True))

    def is_stuck(self, seat: int) -> bool:
        """Says whether it is plain to both players that this one has nothing useful to play."""
        if self.stocks[seat] and not self.turned_over[seat]:
            return False
        piles = self.face_up[seat]
        for card in self.cards_to_turn(seat):
            if self.can_found(card) or tableau.places(piles, card, kings_only=True):
                return False
        for move in tableau.run_moves(piles, self.face_down[seat], kings_only=True):
            left = piles[INDEX[move.source]][: -move.count]
            if not left or self.can_found(left[-1]):
                return False
        return not any(pile and self.can_found(pile[-1]) for pile in piles)

    def cannot_catch_up(self) -> bool:
        """The player who is behind is stuck, or both are stuck and level."""
        scores = self.score(0), self.score(1)
        return all(self.is_stuck(seat) for seat in (0, 1) if scores[seat] == min(scores))

    def idle_turns_left(self) -> int:
        """Each player gets time to go right through their cards, and one turn more."""
        most = max(len(self.cards_to_turn(0)), len(self.cards_to_turn(1)))
        return 2 * (most + 1) - self.idle_turns
