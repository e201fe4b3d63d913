"""What someone at the table may know. Pages, bots and hints get this, never the state."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from games.rules.cards import Cards
from games.rules.moves import Move


@dataclass(frozen=True, slots=True)
class Pile:
    name: str  # as in the notation, from the viewer's side; the stocks are s and os
    cards: Cards = ()  # face up
    hidden: int = 0  # face down, under the face-up cards
    remembered: Cards = ()  # the face-down cards, once all of them have been seen
    movable: int = 0  # how many of the top cards the viewer may pick up
    tap: Move | None = None  # what tapping the pile does
    suit: str = ""  # of a foundation

    @property
    def size(self) -> int:
        return len(self.cards) + self.hidden


@dataclass(frozen=True, slots=True)
class View:
    piles: tuple[Pile, ...]
    options: Mapping[str, str]
    counters: Mapping[str, int]
    # The moves to show the viewer. They are the legal moves if `points_out_plays`;
    # otherwise finding a play is part of the game, and every pile is offered alike.
    offers: tuple[Move, ...] = ()
    points_out_plays: bool = True
    prompt: str = ""  # what to do next
    warning: str = ""  # for everyone at the table

    def at_rest(self) -> "View":
        """The same cards with nothing on offer, as in a replay."""
        piles = tuple(replace(pile, movable=0, tap=None) for pile in self.piles)
        return replace(self, piles=piles, offers=(), prompt="", warning="")

    def pile(self, name: str) -> Pile:
        return next(pile for pile in self.piles if pile.name == name)

    @property
    def tableau(self) -> tuple[Pile, ...]:
        return tuple(pile for pile in self.piles if pile.name.startswith("t"))

    @property
    def foundations(self) -> tuple[Pile, ...]:
        return tuple(pile for pile in self.piles if pile.name == "f")
