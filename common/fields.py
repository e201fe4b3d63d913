"""Short texts that people type."""

from typing import Any

import regex
from django import forms
from django.utils.translation import gettext

# Control characters, and those that would turn the text around them back to front.
_UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]")


class LineField(forms.CharField):
    """One line of text: line breaks and runs of spaces become a space."""

    def to_python(self, value: Any) -> str:
        line = " ".join((super().to_python(value) or "").split())
        if found := _UNPRINTABLE.search(line):
            fault = gettext(
                "That holds an invisible control character (%(code)s). Please type it again."
            )
            raise forms.ValidationError(fault % {"code": f"U+{ord(found[0]):04X}"})
        return line
