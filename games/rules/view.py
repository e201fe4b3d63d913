"""What someone at the table may know. Pages, hints and computer players get only this."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from games.rules.cards import Cards
from games.rules.moves import Move


class Role(StrEnum):
    STOCK = "stock"
    HAND = "hand"  # a card that has been turned, and is yet to be played or discarded
    DISCARDS = "discards"  # or a waste
    TABLEAU = "tableau"  # it is fanned out
    FOUNDATION = "foundation"
    OTHER = "other"


_USUAL_ROLES = {
    **dict.fromkeys(("s", "os"), Role.STOCK),
    **dict.fromkeys(("w", "o"), Role.DISCARDS),
    **dict.fromkeys((f"t{number}" for number in range(1, 10)), Role.TABLEAU),
    "h": Role.HAND,
    "f": Role.FOUNDATION,
}


@dataclass(frozen=True, slots=True)
class Purpose:
    """What a pile is for, and what it is called, whatever cards are on it."""

    role: Role
    label: str = ""
    key: str = ""  # on a keyboard: picks from the pile, or moves to it
    key_help: str = ""
    theirs: bool = False  # it is the opponent's


@dataclass(frozen=True, slots=True)
class Pile:
    name: str  # as in the notation, from the viewer's side
    cards: Cards = ()  # face up
    hidden: int = 0  # face down, under the face-up cards
    remembered: Cards = ()  # the face-down cards, once all of them have been seen
    movable: int = 0  # how many of the top cards the viewer may pick up
    tap: Move | None = None  # what tapping the pile does
    suit: str = ""  # of a foundation
    purpose: Purpose | None = None
    spread: int = 1  # of a pile that is not fanned out: how many of its top cards show
    tap_label: str = ""  # if the verb's own won't do
    note: str = ""  # to stand beside it
    from_them: tuple[bool, ...] = ()  # on a shared pile, of each card: the opponent played it
    played_by: tuple[int, ...] = ()  # the same by seat, where there may be several opponents

    @property
    def role(self) -> Role:
        return self.purpose.role if self.purpose else _USUAL_ROLES.get(self.name, Role.OTHER)

    @property
    def theirs(self) -> bool:
        return self.purpose.theirs if self.purpose else self.name in ("o", "os")

    @property
    def size(self) -> int:
        return len(self.cards) + self.hidden


class Activity(StrEnum):
    PLAYING = "playing"
    RESTING = "resting"  # they have said that they have nothing more to play
    STUCK = "stuck"  # everybody can see that they have nothing useful


@dataclass(frozen=True, slots=True)
class Side:
    """One player's part of a table at which all play at once."""

    piles: tuple[Pile, ...]  # named as their owner names them
    points: int
    activity: Activity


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
    due: tuple[Move, ...] = ()  # of the offers, those that come next, where the rules decide that
    sides: tuple[Side, ...] = ()  # of every seat, in a game without turns

    def at_rest(self) -> "View":
        """Shows the same cards with nothing on offer, as in a replay."""
        piles = tuple(replace(pile, movable=0, tap=None) for pile in self.piles)
        return replace(self, piles=piles, offers=(), prompt="", warning="", due=())

    def pile(self, name: str) -> Pile:
        return next(pile for pile in self.piles if pile.name == name)

    @property
    def tableau(self) -> tuple[Pile, ...]:
        return tuple(pile for pile in self.piles if pile.role is Role.TABLEAU)

    @property
    def foundations(self) -> tuple[Pile, ...]:
        return tuple(pile for pile in self.piles if pile.role is Role.FOUNDATION)
