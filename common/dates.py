"""Writes dates, times and lengths of time in the reader's language and time zone."""

from datetime import date, datetime, timedelta

from babel import dates, units
from django.utils import timezone
from django.utils.translation import gettext

from common import locales, zones

_UNITS = {"day": timedelta(days=1), "hour": timedelta(hours=1), "minute": timedelta(minutes=1)}


def day(when: date) -> str:
    """Writes "27 March"."""
    return _written("MMMMd", when)


def day_and_year(when: date) -> str:
    """Writes "27 March 2027"."""
    return _written("yMMMMd", when)


def weekday_and_day(when: date) -> str:
    """Writes "Saturday 27 March"."""
    # Many languages list only the form with a short weekday.
    return _written("MMMMEd", when).replace(_part("E", when), _part("EEEE", when), 1)


def month(when: date) -> str:
    return _part("LLLL", when)


def month_and_year(when: date) -> str:
    return _written("yMMMM", when)


def weekday(when: date) -> str:
    return _part("cccc", when)


def weekday_letter(when: date) -> str:
    return _part("ccccc", when)


def brief_moment(at: datetime) -> str:
    """Writes "Sat 27 Mar, 22:30 CET"."""
    return _with_time(_written("MMMEd", at), at)


def moment(at: datetime) -> str:
    """Writes "Saturday 27 March, 22:30 CET"."""
    return _with_time(weekday_and_day(at), at)


def moment_and_year(at: datetime) -> str:
    """Writes "27 March 2027, 22:30 CET"."""
    return _with_time(day_and_year(at), at)


def ago(at: datetime) -> str:
    """Writes "3 days ago"."""
    passed = timezone.now() - at
    if passed < _UNITS["minute"]:
        return gettext("just now")
    return dates.format_timedelta(-passed, threshold=1, add_direction=True, locale=locales.active())


def until(at: datetime) -> str:
    """Counts real time, even if the clocks change meanwhile."""
    return length(at - timezone.now())


def length(span: timedelta) -> str:
    """Writes "2 days, 5 hours". It rounds down, so it never promises too much."""
    counts, rest = list[tuple[int, str]](), max(span, timedelta())
    for unit, size in _UNITS.items():
        count, rest = divmod(rest, size)
        if count or counts:
            counts.append((count, unit))
    largest = [each for each in counts[:2] if each[0]] or [(0, "minute")]
    return ", ".join(
        units.format_unit(count, f"duration-{unit}", locale=locales.active())
        for count, unit in largest
    )


def _part(pattern: str, when: date) -> str:
    return dates.format_date(_local(when), pattern, locales.active())


def _local(when: date) -> date:
    return timezone.localtime(when) if isinstance(when, datetime) else when


def _written(skeleton: str, when: date) -> str:
    return dates.format_skeleton(skeleton, _local(when), locale=locales.active())


def _with_time(written_day: str, at: datetime) -> str:
    return f"{written_day}, {_written('Hm', at)} {zones.short_name(timezone.localtime(at))}"
