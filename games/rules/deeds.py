"""What a move did, as facts that can be stored, and put into words when they are shown."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.rules.cards import DECK
from games.rules.messages import Message

# This maps each kind of deed to its message. One that has a plural is a pair.
Wordings = Mapping[str, str | tuple[str, str]]

_CARDS = {str(card): card for card in DECK}


@dataclass(frozen=True, slots=True)
class Deed:
    """What a move did, as in `moved card=QS onto=KD`. A fact is a card, a number or one word."""

    kind: str
    facts: tuple[tuple[str, object], ...] = ()

    def __str__(self) -> str:
        return " ".join([self.kind, *(f"{name}={value}" for name, value in self.facts)])

    @staticmethod
    def parse(text: str) -> "Deed":
        kind, *facts = text.split()
        pairs = (fact.split("=") for fact in facts)
        return Deed(kind, tuple((name, _value(value)) for name, value in pairs))

    def words(self, wordings: Wordings) -> Message:
        """The words read as what follows a player's name, unless `given` supplies one."""
        wording = wordings[self.kind]
        forms = (wording,) if isinstance(wording, str) else wording
        return Message(*forms, player="", **dict(self.facts))


def _value(text: str) -> object:
    return int(text) if text.isdecimal() else _CARDS.get(text, text)
