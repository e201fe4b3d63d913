"""What the rules and the bots say: whole messages with named values, which read as English."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from games.rules.cards import Card


class Message(str):
    """An English string that remembers what it was made from, so that it can be said another way.

    With a `plural`, the value named `count` chooses between the two. A card reads as its label.
    """

    template: str
    plural: str
    values: Mapping[str, object]

    def __new__(cls, template: str, plural: str = "", /, **values: object) -> "Message":
        english = _form(template, plural, values).format_map(_readable(values))
        message = super().__new__(cls, english.strip())
        message.template, message.plural, message.values = template, plural, values
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Message, self.template, self.plural, **self.values), ()

    @property
    def form(self) -> str:
        """The template or its plural, whichever applies."""
        return _form(self.template, self.plural, self.values)

    @property
    def readable(self) -> dict[str, object]:
        return _readable(self.values)

    def given(self, **values: object) -> "Message":
        return Message(self.template, self.plural, **{**self.values, **values})


def _form(template: str, plural: str, values: Mapping[str, object]) -> str:
    return plural if plural and values["count"] != 1 else template


def _readable(values: Mapping[str, object]) -> dict[str, object]:
    return {name: v.label if isinstance(v, Card) else v for name, v in values.items()}
