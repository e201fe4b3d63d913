"""Moves, and the notation in which they are written."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from games.rules.cards import Card
from games.rules.messages import Message


class IllegalMove(ValueError):
    """The move may not be made. The message tells the player why."""

    @property
    def message(self) -> str:
        """Keeps the reason as the rules gave it, where `str` would give only its English."""
        return self.args[0] if self.args else ""


class UnreadableMove(IllegalMove):
    """The text is not a move at all."""


@dataclass(frozen=True, slots=True)
class Move:
    """Either `count` cards going from one pile to another, or a `verb` such as draw."""

    source: str = ""
    target: str = ""
    count: int = 1
    card: Card | None = None  # says which foundation a card is taken back from
    verb: str = ""
    seat: int | None = None  # whose it is, in a game without turns

    def __str__(self) -> str:
        if self.seat is not None:
            return f"{self.seat + 1}:{replace(self, seat=None)}"
        if self.verb:
            return self.verb
        run = f"x{self.count}" if self.count != 1 else ""
        return f"{self.source}{self.card or ''}-{self.target}{run}"


DRAW = Move(verb="draw")
DISCARD = Move(verb="discard")
PASS = Move(verb="pass")
REDEAL = Move(verb="redeal")
REST = Move(verb="rest")

# Entries in a history that are not moves: the match handles them, not the rules.
UNDO, REDO = "undo", "redo"


def tidy(text: str) -> str:
    """Letter case and spaces mean nothing in the notation."""
    return "".join(text.split()).lower()


class Notation:
    """Reads a verb, or SOURCE-TARGET with xCOUNT for a run. All names are in lower case.

    Several piles may share a name. A card that leaves one of those says which: f5H-t3.
    In a game for up to `seats` who take no turns, a move may begin with its seat: 2:draw.
    """

    def __init__(
        self,
        *,
        sources: Iterable[str],
        targets: Iterable[str],
        verbs: Iterable[str] = (),
        shared_sources: Iterable[str] = (),
        longest_run: int = 13,
        seats: int = 0,
        examples: str,
    ) -> None:
        self.sources, self.targets, self.verbs = tuple(sources), tuple(targets), tuple(verbs)
        self.shared_sources = tuple(shared_sources)
        self.seats = {str(seat + 1): seat for seat in range(seats)}
        self._pattern = re.compile(
            rf"(?:(?P<source>{_any_of(self.sources)})"
            rf"|(?P<shared>{_any_of(self.shared_sources)})(?P<card>(?:[a2-9tjqk]|10)[cdhs]))"
            rf"-(?P<target>{_any_of(self.targets)})"
            rf"(?:x(?P<count>{_any_of(map(str, range(2, longest_run + 1)))}))?"
        )
        self._refusal = Message(
            "That is not a move. Moves look like {examples}.", examples=examples
        )

    def parse(self, text: str) -> Move:
        number, colon, text = tidy(text).rpartition(":")
        seat, found = self.seats.get(number), self._pattern.fullmatch(text)
        if (colon and seat is None) or not (found or text in self.verbs):
            raise UnreadableMove(self._refusal)
        if not found:
            return Move(verb=text, seat=seat)
        return Move(
            source=found["source"] or found["shared"],
            target=found["target"],
            count=int(found["count"] or 1),
            card=Card.parse(found["card"]) if found["card"] else None,
            seat=seat,
        )


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, names)) or "(?!)"


def unseated(entry: str) -> str:
    return entry.rpartition(":")[2]


def is_play(entry: str) -> bool:
    """Says whether this entry of a history carries cards from pile to pile."""
    return "-" in entry


# Translators: These three moves are notation, and stay as they are.
EXAMPLES = Message("draw, h-t2 or t3-t1x4")
_TABLEAU = [f"t{number}" for number in range(1, 10)]
USUAL_NOTATION = Notation(
    sources=[*_TABLEAU, "h", "w"],
    targets=[*_TABLEAU, "f", "o"],
    verbs=[move.verb for move in (DRAW, DISCARD, REDEAL)],
    shared_sources=["f"],
    examples=EXAMPLES,
)
