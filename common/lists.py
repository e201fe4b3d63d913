"""Joins words with "and" or "or", in the reader's language."""

import re
from collections.abc import Sequence
from typing import Literal

from babel.lists import format_list

from common import locales

# Spanish changes the word before one that begins with the same sound. CLDR doesn't know that.
# An i before another vowel has a different sound, as in "y Hierro".
_SPANISH = {
    "standard": ("y", "e", re.compile(r"h?(í|i(?![aeouáéóú]))|y(?![aeiouáéíóú])", re.I)),
    "or": ("o", "u", re.compile(r"h?[oóö]|8|11(?!\d)", re.I)),
}


def joined(words: Sequence[str], style: Literal["standard", "or"]) -> str:
    locale = locales.active()
    text = format_list(words, style, locale)
    usual, changed, same_sound = _SPANISH[style]
    if locale.language == "es" and len(words) > 1 and same_sound.match(last := words[-1]):
        return f"{text.removesuffix(f'{usual} {last}')}{changed} {last}"
    return text
