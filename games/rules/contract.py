"""What every game provides. The rest of the site knows a game through this alone."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from itertools import chain, islice
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from games.rules.about import About
from games.rules.cards import DECK, Card, Cards, parse_cards, write_cards
from games.rules.deeds import Deed
from games.rules.messages import Message
from games.rules.moves import USUAL_NOTATION, IllegalMove, Move, Notation
from games.rules.view import Role, View

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

S = TypeVar("S", bound="DataclassInstance")
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Choice:
    value: str
    label: str
    help: str


@dataclass(frozen=True, slots=True)
class Option:
    """A house rule. Its first choice is the default."""

    key: str
    label: str
    choices: tuple[Choice, ...]

    def by_default(self, value: str) -> "Option":
        choices = sorted(self.choices, key=lambda choice: choice.value != value)
        return Option(self.key, self.label, tuple(choices))


@dataclass(frozen=True, slots=True)
class Aid:
    """A switch with which a player lets the server make some of their moves."""

    key: str
    label: str
    help: str
    default: bool = False


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None  # the seat; None is a draw or, in a game for one, a loss
    reason: str


@dataclass(frozen=True, slots=True)
class Description:
    """A move as the table saw it."""

    deed: Deed
    card: Card | None = None  # the card that moved; of a run, the one that leads it
    reveals: bool = False  # it shows a card that nobody had seen


class Rules(ABC, Generic[S]):
    """A game's rules, as pure functions of an immutable state.

    A state is a frozen dataclass of numbers, flags, cards and tuples of those.
    """

    key: ClassVar[str]
    name: ClassVar[str]
    # A correction that alters which moves are legal is a new version; see `games.rules.EDITIONS`.
    version: ClassVar[int]
    seats: ClassVar[int]  # these two, under the usual house rules
    decks: ClassVar[int]
    takes_turns: ClassVar[bool] = True  # or else anybody may move, at any time
    options: ClassVar[tuple[Option, ...]]
    max_undos: ClassVar[int | None] = None  # in one turn
    reveals_are_final: ClassVar[bool] = False  # no undo goes back past a card coming to light
    max_entries: ClassVar[int] = 5000  # in a history, undos included
    plays_in_browser: ClassVar[bool] = False  # static/js/klondike/rules.js knows these rules too
    layout: ClassVar[str] = ""  # the name of its board's template and stylesheet, if not its key
    notation: ClassVar[Notation] = USUAL_NOTATION
    about: ClassVar[About] = About()
    state_type: type[S]

    @classmethod
    def parse_move(cls, text: str) -> Move:
        return cls.notation.parse(text)

    def deal(self, deck: Sequence[Card], options: Mapping[str, str] | None = None) -> S:
        options = self.house_rules(options or {})
        packs = self.packs(options)
        if Counter(deck) != (wanted := Counter(chain(*packs))):
            times = "once" if wanted[DECK[0]] == 1 else f"{wanted[DECK[0]]} times"
            raise ValueError(f"{self.name} needs each of the {len(wanted)} cards {times}.")
        cards = iter(deck)
        if any(Counter(islice(cards, len(pack))) != Counter(pack) for pack in packs):
            raise ValueError(f"{self.name} needs one whole pack after another, not a mixture.")
        return self._deal(tuple(deck), options)

    def shuffled(self, chance: Random, options: Mapping[str, str] | None = None) -> Cards:
        """Shuffles a deck to deal from."""
        packs = self.packs(self.house_rules(options or {}))
        return tuple(card for pack in packs for card in chance.sample(pack, len(pack)))

    def apply(self, state: S, move: Move) -> S:
        reason = Message("The game is over.") if self.outcome(state) else self._refusal(state, move)
        if reason:
            raise IllegalMove(reason)
        return self._play(state, move)

    @abstractmethod
    def legal_moves(self, state: S) -> list[Move]: ...

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None: ...

    @abstractmethod
    def view(self, state: S, seat: int | None) -> View:
        """Shows the table from a seat. A watcher (None) sits on the first player's side."""

    @abstractmethod
    def describe(self, state: S, move: Move) -> Description:
        """Tell of a legal move that is about to be made, usually through `tell`."""

    @abstractmethod
    def _deal(self, deck: Cards, options: Mapping[str, str]) -> S: ...

    @abstractmethod
    def _refusal(self, state: S, move: Move) -> str:
        """Says why the move is illegal, in words that teach, or nothing if it is legal."""

    @abstractmethod
    def _play(self, state: S, move: Move) -> S: ...

    def tell(self, kind: str, /, *, reveals: bool = False, **facts: object) -> Description:
        """`kind` is one of `about.deeds`. The fact named `card` is the card that moved."""
        deed, card = Deed(kind, tuple(facts.items())), facts.get("card")
        moved = card if isinstance(card, Card) else None
        return Description(deed, moved, reveals)

    def seats_for(self, options: Mapping[str, str]) -> int:
        return self.seats

    def turn(self, state: S) -> int:
        return 0

    def to_move(self, state: S) -> int | None:
        """Gives the seat that may move, or None if any may."""
        return self.turn(state) if self.takes_turns else None

    def made_by(self, move: Move, seat: int) -> Move:
        """Gives a move that this player chose from their view, as the rules and records have it."""
        if move.seat not in (None, seat):
            raise IllegalMove(Message("You can move only your own cards."))
        return move if self.takes_turns else replace(move, seat=seat)

    def author(self, state: S, move: Move) -> int:
        return self.turn(state) if move.seat is None else move.seat

    def moves_made(self, state: S, seat: int) -> int:
        """Counts a player's own moves, in a game without turns. No others change their cards."""
        raise NotImplementedError

    def why_too_late(self, state: S, move: Move, founded: int) -> str:
        """Says why a move lapses, if its player had seen only so many cards on the foundations."""
        return ""

    def places(self, state: S, leavers: Sequence[int] = ()) -> tuple[int, ...]:
        """Gives each seat's place from 1, in a game that has places. Leavers are in their order."""
        return ()

    def obvious_move(self, view: View, moves: Sequence[Move]) -> Move | None:
        """Picks which of one card's legal moves a tap makes, or None if there is a real choice."""
        targets = [view.pile(move.target) for move in moves]
        all_spaces = all(pile.role is Role.TABLEAU and not pile.size for pile in targets)
        return moves[0] if len(moves) == 1 or all_spaces else None

    def tips(self, view: View) -> Sequence[str]:
        """Lists the keys of the `about.tips` that suit a player who is to move, the best first."""
        return ()

    def standing(self, view: View) -> str:
        """Says how the game stands, in a few words."""
        return ""

    def points(self, state: S) -> tuple[int, ...]:
        """Gives each seat's points, in a game that is won on points."""
        return ()

    def is_final(self, move: Move) -> bool:
        """Says whether this move, and all before it, can no longer be undone."""
        return False

    def bars_undo(self, state: S, move: Move) -> bool:
        """Says whether a legal move will be final once made, counting the card that it may show."""
        return self.is_final(move) or (
            self.reveals_are_final and self.describe(state, move).reveals
        )

    def aids(self, options: Mapping[str, str]) -> tuple[Aid, ...]:
        return ()

    def automatic_move(self, state: S, aids: Collection[str], follows_one: bool) -> Move | None:
        """Gives what these aids do next. It `follows_one` if the last move was automatic too."""
        return None

    def finish(self, state: S) -> list[Move]:
        """Gives moves that win from here, if the cards seen so far make that certain."""
        return []

    def is_dead_end(self, state: S) -> bool:
        return False

    def score(self, state: S) -> int:
        """Measures how far a game played alone has got, for ranking attempts at one deal."""
        return 0

    def can_be_rated(self, options: Mapping[str, str]) -> bool:
        return False

    def numbered_deal(self, number: int) -> Cards:
        raise ValueError(Message("{game} has no numbered deals.", game=self.name))

    @property
    def has_numbered_deals(self) -> bool:
        return type(self).numbered_deal is not Rules.numbered_deal

    @property
    def cards(self) -> Cards:
        return DECK * self.decks

    def packs(self, options: Mapping[str, str]) -> tuple[Cards, ...]:
        """Groups the cards as they are shuffled. A deck has one group after another."""
        return (self.cards,)

    def house_rules(self, chosen: Mapping[str, str]) -> dict[str, str]:
        """Checks the chosen options, and fills in defaults for the rest."""
        settled = {option.key: option.choices[0].value for option in self.options}
        if unknown := sorted(chosen.keys() - settled.keys()):
            raise ValueError(f"{self.name} has no option {unknown[0]!r}.")
        settled |= chosen
        for option in self.options:
            values = [choice.value for choice in option.choices]
            if settled[option.key] not in values:
                raise ValueError(f"{option.key} must be one of: {', '.join(values)}.")
        return settled

    def choices(self, chosen: Mapping[str, str]) -> list[Choice]:
        """Gives each option's choice, or its default if an older release lacked it."""
        return [
            next((each for each in o.choices if each.value == chosen.get(o.key)), o.choices[0])
            for o in self.options
        ]

    def unusual_choices(self, chosen: Mapping[str, str]) -> tuple[Choice, ...]:
        """The choices that differ from the defaults name the variant."""
        usual = self.choices({})
        return tuple(choice for choice in self.choices(chosen) if choice not in usual)

    def dump(self, state: S) -> dict[str, Any]:
        """Writes the state as JSON data, unseen cards included."""
        return {field.name: _dump(getattr(state, field.name)) for field in fields(state)}

    def load(self, data: Mapping[str, Any]) -> S:
        return self.state_type(**{name: _load(value) for name, value in data.items()})


def first_alone(places: Sequence[int]) -> int | None:
    """The winner is the one seat in first place. If that is shared, there is none."""
    return places.index(1) if places.count(1) == 1 else None


def replacing(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _dump(value: object) -> object:
    if isinstance(value, Card):
        return {"card": str(value)}
    if not isinstance(value, tuple):
        return value
    if value and isinstance(value[0], Card):
        return write_cards(value)
    return [_dump(item) for item in value]


def _load(value: object) -> object:
    if isinstance(value, dict):
        return Card.parse(value.get("card", ""))
    if isinstance(value, str):
        return parse_cards(value)
    return tuple(map(_load, value)) if isinstance(value, list) else value
