"""Finds CLDR's conventions, by way of Babel, for the reader's language and country."""

from contextlib import suppress
from functools import cache

from babel import Locale, UnknownLocaleError
from django.utils.translation import get_language, to_locale
from django.utils.translation.trans_real import parse_accept_lang_header

ENGLISH = Locale("en", "GB")  # The site's English is British.


def active() -> Locale:
    return _locale_of(get_language())


@cache
def _locale_of(language: str) -> Locale:
    with suppress(UnknownLocaleError):
        return ENGLISH if language == "en" else Locale.parse(to_locale(language))
    return ENGLISH


def first_weekday(accept_language: str) -> int:
    """Monday is 0. The first country that the browser names decides, or else the language."""
    for code, _weight in parse_accept_lang_header(accept_language):
        country = code.rpartition("-")[2]
        if "-" in code and len(country) == 2:
            with suppress(UnknownLocaleError, ValueError):
                return Locale.parse(f"und_{country}").first_week_day
    return active().first_week_day
