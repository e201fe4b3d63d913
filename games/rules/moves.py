"""Moves and their notation, which every game shares."""

import re
from dataclasses import dataclass

from games.rules.cards import Card


class IllegalMove(ValueError):
    """The move may not be made. The message tells the player why."""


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

    def __str__(self) -> str:
        if self.verb:
            return self.verb
        run = f"x{self.count}" if self.count != 1 else ""
        return f"{self.source}{self.card or ''}-{self.target}{run}"


DRAW = Move(verb="draw")
DISCARD = Move(verb="discard")
REDEAL = Move(verb="redeal")

# Entries in a history that are not moves: the match handles them, not the rules.
UNDO, REDO = "undo", "redo"

_VERBS = {move.verb: move for move in (DRAW, DISCARD, REDEAL)}
_NOTATION = re.compile(
    r"(?:(?P<source>t[1-9]|h|w)|f(?P<card>(?:[a2-9tjqk]|10)[cdhs]))"
    r"-(?P<target>t[1-9]|f|o)"
    r"(?:x(?P<count>[2-9]|1[0-3]))?"
)


def tidy(text: str) -> str:
    """Letter case and spaces mean nothing in the notation."""
    return "".join(text.split()).lower()


def parse_move(text: str) -> Move:
    text = tidy(text)
    if text in _VERBS:
        return _VERBS[text]
    found = _NOTATION.fullmatch(text)
    if not found:
        raise UnreadableMove("That is not a move. Moves look like draw, h-t2 or t3-t1x4.")
    return Move(
        source=found["source"] or "f",
        target=found["target"],
        count=int(found["count"] or 1),
        card=Card.parse(found["card"]) if found["card"] else None,
    )
