"""What the rules and the bots say: whole messages with named values, which read as English."""

import html
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar

from games.rules.cards import Card


class Message(str):
    """An English string that remembers what it was made from, so that it can be said another way.

    With a `plural`, the value named `count` chooses between the two. A card reads as its label.
    """

    template: str
    plural: str
    values: Mapping[str, object]
    context = ""
    # The site replaces this, so that a page shows every message in its reader's language.
    as_html: ClassVar[Callable[["Message"], str]] = html.escape

    def __new__(cls, template: str, plural: str = "", /, **values: object) -> "Message":
        english = _form(template, plural, values).format_map(_readable(values))
        message = super().__new__(cls, english.strip())
        message.template, message.plural, message.values = template, plural, values
        return message

    @classmethod
    def in_context(cls, context: str, template: str, /, **values: object) -> "Message":
        """Marks English that has two meanings, such as Clubs. Only translators see the context."""
        message = cls(template, **values)
        message.context = context
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Message, self.template, self.plural, **self.values), (), vars(self)

    def __html__(self) -> str:
        return Message.as_html(self)

    def given(self, **values: object) -> "Message":
        message = Message(self.template, self.plural, **{**self.values, **values})
        message.context = self.context
        return message


def wording(template: str, /) -> str:
    """Marks for translation a template whose `Message` is made later."""
    return template


def wordings(template: str, plural: str, /) -> tuple[str, str]:
    """Marks a template that has a plural, as `wording` does one that has none."""
    return template, plural


def _form(template: str, plural: str, values: Mapping[str, object]) -> str:
    return plural if plural and values["count"] != 1 else template


def _readable(values: Mapping[str, object]) -> dict[str, object]:
    return {name: v.label if isinstance(v, Card) else v for name, v in values.items()}


# The reader, where a player's name would stand. A translation can word the sentence to suit.
YOU = Message("You")
