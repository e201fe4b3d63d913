"""A position in Double Solitaire, and the plays that it has."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.rules import tableau
from games.rules.cards import DECK, SUITS, Card, Cards
from games.rules.moves import Move

MAX_SPLITS = 20
FIELD = tableau.NAMES[:4]
DECKS = {"full": DECK, "short": tuple(card for card in DECK if card.rank <= 9)}  # by `length`


@dataclass(frozen=True, slots=True)
class State:
    strict: bool
    loading: int  # index into LOADING's choices
    stocks: tuple[Cards, ...]  # a seat
    discards: tuple[Cards, ...]
    field: tuple[Cards, ...]
    aces: tuple[int, ...] = (0, 0, 0, 0)  # the top rank, in the order of SUITS
    hand: Cards = ()  # the turned card, if any
    turn: int = 0
    turned_over: tuple[bool, ...] = (False, False)  # a stock made of discards has been seen
    moves_made: int = 0  # this turn
    splits: int = 0  # this turn
    idle: bool = True  # this turn, so far
    idle_turns: int = 0  # finished ones, in a row
    short: bool = False

    def cards_left(self, seat: int) -> int:
        held = len(self.hand) if seat == self.turn else 0
        return len(self.stocks[seat]) + len(self.discards[seat]) + held

    def pile(self, name: str) -> Cards:
        """Gives a face-up pile, named from the side of the player whose turn it is."""
        if name in FIELD:
            return self.field[tableau.INDEX[name]]
        return self.hand if name == "h" else self.discards[self.turn ^ (name == "o")]

    def goes_to_aces(self, card: Card) -> bool:
        return self.aces[SUITS.index(card.suit)] == card.rank - 1

    def can_load(self, card: Card) -> bool:
        theirs = self.pile("o")
        if not (self.loading and theirs):
            return False
        return card.builds_on(theirs[-1]) or (self.loading == 2 and theirs[-1].builds_on(card))

    def is_split(self, move: Move) -> bool:
        in_field = move.source in FIELD and move.target in FIELD
        return in_field and move.count < len(self.pile(move.source))

    def is_owed(self, move: Move) -> bool:
        """Says whether strict play demands this play before a draw or a discard."""
        return not (self.is_split(move) or (move.source, move.target) == ("w", "o"))

    def plays(self) -> Iterator[Move]:
        """Lists every legal move of a card, which leaves out draw and discard."""
        for name, pile in zip(FIELD, self.field, strict=True):
            if pile and self.goes_to_aces(pile[-1]):
                yield Move(name, "f")
        source = "h" if self.hand else "w"
        if own := self.pile(source):
            yield from (Move(source, target) for target in self.targets(own[-1]))
        for move in tableau.run_moves(self.field, (False,) * len(FIELD), kings_only=False):
            if self.splits < MAX_SPLITS or not self.is_split(move):
                yield move

    def targets(self, card: Card) -> list[str]:
        """Lists where the player's own card may go."""
        aces = ["f"] if self.goes_to_aces(card) else []
        field = tableau.places(self.field, card, kings_only=False)
        opponent = ["o"] if self.can_load(card) else []
        return (aces or field or opponent) if self.strict else aces + field + opponent

    def owed(self) -> Move | None:
        return next(filter(self.is_owed, self.plays()), None) if self.strict else None
