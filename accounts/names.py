"""What a username may be, and when two are the same."""

import unicodedata

import regex
from django.core.exceptions import ValidationError

MAX_LENGTH = 30
# Marks are what Hindi and Thai write vowels with; Persian needs the joiners, between letters.
_NAME = regex.compile(
    r"[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}._'-]|(?<=[\p{L}\p{M}])[\u200c\u200d](?=\p{L})| (?=\S))*"
)
_INVISIBLE = regex.compile(r"(?![\u200c\u200d])\p{Default_Ignorable_Code_Point}")


def tidy(name: str) -> str:
    """The name as it is kept and shown. Phones type a curly apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name).replace("’", "'").split())


def key(name: str) -> str:
    """Equal for names that differ only in letter case or Unicode form."""
    return unicodedata.normalize("NFKC", tidy(name).casefold())


def validate(name: str) -> None:
    if not _NAME.fullmatch(tidy(name)) or _INVISIBLE.search(name):
        raise ValidationError(
            "Start with a letter or digit, and use only letters, digits, spaces and . _ - '"
        )
