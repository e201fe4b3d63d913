"""Names time zones in the reader's language."""

from datetime import datetime
from functools import cache
from importlib.resources import files

from babel import Locale, dates
from babel.core import get_global

from common import locales


def short_name(at: datetime) -> str:
    """Gives the letters by which the zone is known, as in "CET", or else its city."""
    locale, zone = locales.active(), str(at.tzinfo)
    in_english = at.tzname() if locale == locales.ENGLISH else ""
    for letters in (dates.get_timezone_name(at, "short", locale=locale), in_english):
        if letters and letters.isalpha():
            return letters
    if _country_of(zone):
        return f"({_city_of(zone, locale)})"
    return dates.get_timezone_gmt(at, locale=locale)


@cache
def places() -> list[str]:
    """Lists the zones that are named for a place, leaving out their older names."""
    table = (files("tzdata.zoneinfo") / "zone.tab").read_text("utf-8")
    return [line.split("\t")[2] for line in table.splitlines() if not line.startswith("#")]


def place_name(zone: str) -> str:
    """Writes "Argentina (Buenos Aires)". A zone that belongs to no country keeps its own name."""
    return _place_name(zone, locales.active())


@cache
def _place_name(zone: str, locale: Locale) -> str:
    country = _country_of(zone)
    return f"{locale.territories[country]} ({_city_of(zone, locale)})" if country else zone


def _country_of(zone: str) -> str:
    country: str = get_global("zone_territories").get(_usual_name(zone), "")
    return country if country.isalpha() and country != "ZZ" else ""


def _city_of(zone: str, locale: Locale) -> str:
    return dates.get_timezone_location(_usual_name(zone), locale, return_city=True)


def _usual_name(zone: str) -> str:
    return str(get_global("zone_aliases").get(zone, zone))
