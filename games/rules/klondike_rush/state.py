"""A position in Klondike Rush, and what can be read straight off it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from games.rules import tableau, talon
from games.rules.cards import SUITS, Card, Cards
from games.rules.moves import DRAW, REDEAL, Move
from games.rules.tableau import INDEX
from games.rules.view import Activity

PILES = tableau.NAMES[:7]


class Klondike(NamedTuple):
    """One player's own cards."""

    face_down: tuple[Cards, ...]
    face_up: tuple[Cards, ...]
    stock: Cards
    waste: Cards = ()
    is_turned_over: bool = False  # A stock that was made from the waste has been seen.
    is_resting: bool = False
    moves_made: int = 0

    @property
    def stock_is_seen(self) -> bool:
        return self.is_turned_over or not self.stock

    @property
    def stock_move(self) -> Move | None:
        return DRAW if self.stock else REDEAL if self.waste else None

    def pile(self, name: str) -> Cards:
        return self.waste if name == "w" else self.face_up[INDEX[name]]

    def under(self, move: Move) -> Cards:
        """Gives the face-down cards that this move leaves bare."""
        is_whole = move.source in PILES and move.count == len(self.pile(move.source))
        return self.face_down[INDEX[move.source]] if is_whole else ()

    def is_split(self, move: Move) -> bool:
        on_table = move.source in PILES and move.target in PILES
        return on_table and move.count < len(self.pile(move.source))

    def places_for(self, card: Card) -> list[str]:
        return tableau.places(self.face_up, card, kings_only=True)


@dataclass(frozen=True, slots=True)
class State:
    sides: tuple[Klondike, ...]
    # A foundation lists the seat that played each card. A suit has one a player, the highest first.
    foundations: tuple[tuple[int, ...], ...]
    draw: int  # cards at a time
    useful_moves: int = 0

    @property
    def points(self) -> tuple[int, ...]:
        seats = [seat for foundation in self.foundations for seat in foundation]
        return tuple(map(seats.count, range(len(self.sides))))

    def slots_of(self, suit: str) -> range:
        first = len(self.sides) * SUITS.index(suit)
        return range(first, first + len(self.sides))

    def heights(self, suit: str) -> list[int]:
        return [len(self.foundations[slot]) for slot in self.slots_of(suit)]

    def can_found(self, card: Card) -> bool:
        return card.rank - 1 in self.heights(card.suit)

    def plays(self, seat: int) -> Iterator[Move]:
        """Lists every legal move of one player's cards, without their seat."""
        own = self.sides[seat]
        for name in (*PILES, "w"):
            if (pile := own.pile(name)) and self.can_found(pile[-1]):
                yield Move(name, "f")
        yield from tableau.run_moves(own.face_up, own.face_down, kings_only=True)
        if own.waste:
            yield from (Move("w", target) for target in own.places_for(own.waste[-1]))

    def is_stuck(self, seat: int) -> bool:
        own = self.sides[seat]
        if not own.stock_is_seen:
            return False
        in_reach = talon.waste_tops(own.stock, own.waste, self.draw, may_redeal=True)
        if any(self.can_found(card) or own.places_for(card) for card in in_reach):
            return False
        return all(
            own.is_split(move) and not self.can_found(own.pile(move.source)[-move.count - 1])
            for move in self.plays(seat)
        )

    def activity(self, seat: int) -> Activity:
        if self.sides[seat].is_resting:
            return Activity.RESTING
        return Activity.STUCK if self.is_stuck(seat) else Activity.PLAYING
