"""Says a `Message` in the language that is active. A template does so unasked."""

import html
import re
from collections.abc import Callable, Iterable
from functools import lru_cache, wraps
from string import Formatter
from typing import Any, ParamSpec, TypeVar

from django.utils.formats import number_format
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext, ngettext, pgettext, pgettext_lazy

from common import lists
from games.rules import Card, Message
from games.rules.cards import SUIT_SIGNS
from games.rules.messages import YOU

P = ParamSpec("P")
T = TypeVar("T")

_AGREEING = re.compile(r"\[([^][]+)\](?= ?\{(\w+)\})")  # as in "auf [den] {card}"
# Said of another player, of the reader and, if that differs, of nobody: "[{player} hat|Du hast|]"
_BY_PERSON = re.compile(r"\[([^][|]*\|[^][]*)\]")
_LETTERS = {
    # Translators: The letters in the corners of the cards, as on your country's packs.
    1: pgettext_lazy("letter of an ace", "A"),
    11: pgettext_lazy("letter of a jack", "J"),
    12: pgettext_lazy("letter of a queen", "Q"),
    13: pgettext_lazy("letter of a king", "K"),
}


def say(words: object) -> str:
    """Gives plain text. An exception says its reason, and anything else is only made a string."""
    if isinstance(words, Exception) and words.args:
        words = words.args[0]
    if not isinstance(words, Message):
        return str(words)
    return _said(words)[0]


def shown(message: Message) -> SafeString:
    return _said(message)[1]


def _said(message: Message) -> tuple[str, SafeString]:
    """Gives text and markup. Both are kept with the message, as most outlive many pages."""
    language = get_language()
    kept: dict[str, tuple[str, SafeString]] = vars(message).setdefault("said", {})
    if language not in kept:
        text = _WORDS.vformat(_translated(message), (), message.values).strip()
        kept[language] = text, mark_safe(html.escape(text))
    return kept[language]


def marked(message: Message, **tags: str) -> SafeString:
    """Gives markup, with some of the message's values in tags: `player="bdi"`."""
    values = {name: escape(worded(value)) for name, value in message.values.items()}
    values |= {name: format_html("<{0}>{1}</{0}>", tag, values[name]) for name, tag in tags.items()}
    return mark_safe(escape(_translated(message)).format_map(values))


def in_turn(*sentences: object) -> str:
    """Says one after another, leaving out any that is empty."""
    return " ".join(say(each) for each in sentences if each)


def all_of(things: Iterable[object]) -> str:
    return lists.joined([say(each) for each in things], "standard")


def one_of(things: Iterable[object]) -> str:
    return lists.joined([say(each) for each in things], "or")


def cached_by_language(size: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Works as `lru_cache` does, for a function whose result holds words that have been said."""

    def decorator(function: Callable[P, T]) -> Callable[P, T]:
        def call(language: str, *args: Any, **kwargs: Any) -> T:
            return function(*args, **kwargs)

        kept: Callable[..., T] = lru_cache(maxsize=size)(call)

        @wraps(function)
        def in_this_language(*args: P.args, **kwargs: P.kwargs) -> T:
            return kept(get_language(), *args, **kwargs)

        return in_this_language

    return decorator


def letter(rank: int) -> str:
    """Gives what is printed in a card's corner."""
    return str(_LETTERS.get(rank, rank))


def _translated(message: Message) -> str:
    if message.plural:
        count = message.values["count"]
        assert isinstance(count, int)
        template = ngettext(message.template, message.plural, count)
    elif message.context:
        template = pgettext(message.context, message.template)
    else:
        template = gettext(message.template)
    if "[" not in template:
        return template
    template = _BY_PERSON.sub(lambda found: _said_of(message.values["player"], found[1]), template)
    return _AGREEING.sub(lambda found: _agreed(found[1], message.values[found[2]]), template)


def _said_of(player: object, forms: str) -> str:
    another, reader, *nobody = forms.split("|")
    if not player and nobody:
        return nobody[0]
    return reader if player == YOU else another


def _agreed(word: str, card: object) -> str:
    forms = _forms_for(card.rank) if isinstance(card, Card) else {}
    agreed = forms.get(word.lower(), word)
    return agreed.capitalize() if word.istitle() else agreed


def _forms_for(rank: int) -> dict[str, str]:
    # Translators: A word in square brackets before a card agrees with it: "auf [den] {card}".
    # List what such words become before this card: "der=die, den=die". Or keep the "=" alone.
    number = pgettext("words before a card from 2 to 10", "=")
    courts = {
        1: pgettext("words before an ace", "="),
        11: pgettext("words before a jack", "="),
        12: pgettext("words before a queen", "="),
        13: pgettext("words before a king", "="),
    }
    pairs = (pair.partition("=") for pair in courts.get(rank, number).split(","))
    return {word.strip(): form.strip() for word, _, form in pairs}


def worded(value: object) -> str:
    return letter(value.rank) + SUIT_SIGNS[value.suit] if isinstance(value, Card) else say(value)


class _Words(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == ",":
            return number_format(value, force_grouping=True)
        return format(value, format_spec) if format_spec else worded(value)


_WORDS = _Words()
