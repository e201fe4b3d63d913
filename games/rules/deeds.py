"""What a move did, as facts that can be stored, and put into words when they are shown."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.rules.cards import DECK
from games.rules.messages import Message

# For each kind of deed, its message. One that has a plural is a pair.
Wordings = Mapping[str, str | tuple[str, str]]

_CARDS = {str(card): card for card in DECK}


@dataclass(frozen=True, slots=True)
class Deed:
    """Written as `moved card=QS onto=KD`. A fact is a card, a whole number or a single word."""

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
        """With no player, so that it reads as what follows a name. `given` supplies one."""
        wording = wordings[self.kind]
        forms = (wording,) if isinstance(wording, str) else wording
        return Message(*forms, player="", **dict(self.facts))


def _value(text: str) -> object:
    return int(text) if text.isdecimal() else _CARDS.get(text, text)
