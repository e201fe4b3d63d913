"""What a username may be, and when two are the same."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

import regex
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext

MAX_LENGTH = 30
MAX_NICKNAME = 20
# Marks are what Hindi and Thai write vowels with; Persian needs the joiners, between letters.
_NAME = regex.compile(
    r"[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}._'-]|(?<=[\p{L}\p{M}])[\u200c\u200d](?=\p{L})| (?=\S))*"
)
_NO_SHAPE = regex.compile(r"[\s._'\-\u200c\u200d]")
_ACCENT = "[\u0300-\u036f]"
_RESERVED_STARTS = (
    "admin",
    "moderator",
    "moderador",
    "computer",
    "doublesolitaire",
    "formerplayer",
)
_RESERVED_WORDS = ("guest", "mod", "official", "staff", "support", "system", "you")
_INVISIBLE = regex.compile(r"(?![\u200c\u200d])\p{Default_Ignorable_Code_Point}")


def tidy(name: str) -> str:
    """Gives the name as it is kept and shown. Phones type a curly apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name).replace("’", "'").split())


def key(name: str) -> str:
    """Names that differ only in letter case or Unicode form have the same key."""
    return unicodedata.normalize("NFKC", tidy(name).casefold())


def lookalike_key(name: str) -> str:
    """Names that could be taken for each other share a key: Bob, B0b and a Cyrillic Воb."""
    shapes = _shapes()
    folded = unicodedata.normalize("NFD", tidy(name)).translate(shapes).casefold()
    # A capital I looks like l, and case doesn't count, so i must go with them.
    return _NO_SHAPE.sub("", folded.translate(shapes).casefold().replace("i", "l"))


def unaccented(name: str) -> str:
    return regex.sub(_ACCENT, "", unicodedata.normalize("NFD", key(name)))


def with_any_accents(name: str) -> tuple[str, str]:
    """Gives its look-alike key's first letter, and a pattern for the key however it is accented."""
    letters = regex.sub(_ACCENT, "", lookalike_key(name))
    return letters[:1], f"^{''.join(f'{re.escape(each)}{_ACCENT}*' for each in letters)}$"


@cache
def _shapes() -> dict[int, str]:
    """Maps each character to the one that Unicode's list of confusables takes as its model."""
    from confusable_homoglyphs.confusables import confusables_data  # megabytes: load it late

    def standing(text: str) -> tuple[int, int, bool, str]:
        # The list runs both ways, and a model is what all its look-alikes have in common.
        return len(confusables_data.get(text, ())), len(text), text.isascii(), text

    shapes = {}
    for text, alike in confusables_data.items():
        model = max(text, *(each["c"] for each in alike), key=standing)
        if len(letter := text.strip("\u200e")) == 1:
            shapes[ord(letter)] = unicodedata.normalize("NFD", model.strip("\u200e"))
    return shapes


def is_reserved(name: str) -> bool:
    """Says whether the name poses as staff, the computer or the site's own words for people."""
    whole = lookalike_key(name)
    words = {whole, *map(lookalike_key, regex.split(r"[\W\d_]+", tidy(name)))}
    return (
        whole.startswith(tuple(map(lookalike_key, _RESERVED_STARTS)))
        or any(lookalike_key(word) in words for word in (*_RESERVED_STARTS, *_RESERVED_WORDS))
        or lookalike_key(regex.sub(r"\d+$", "", name)) in map(lookalike_key, _words_for_people())
    )


def _words_for_people() -> Iterator[str]:
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            own = (
                gettext("You"),
                gettext("Former player"),
                gettext("The computer"),
                gettext("guest"),
            )
        yield from own


def validate(name: str) -> None:
    if not _NAME.fullmatch(tidy(name)) or _INVISIBLE.search(name):
        raise ValidationError(
            gettext(
                "Start with a letter or digit, and use only letters, digits, spaces and . _ - '"
            )
        )
