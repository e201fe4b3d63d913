"""A month of daily deals, with the viewer's result on each day."""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta

from django.utils import timezone
from django.utils.text import capfirst

from accounts.models import User
from common import dates
from games.deals.queries.days import Day, first_day, month_of
from games.matches.screens.markup import Link
from games.rules import Message
from games.rules.messages import wording


@dataclass(frozen=True)
class Cell:
    number: int | str = ""  # empty outside the month
    url: str = ""
    look: str = ""
    result: str = ""
    label: str = ""  # all of that, in words


@dataclass(frozen=True)
class Month:
    title: str
    weekdays: list[tuple[str, str]]  # each one's initial, and its name
    weeks: list[list[Cell]]
    links: list[Link]  # to the months before and after


def month_for(
    viewer: User | None, game: str, first: date, shown: date, first_weekday: int
) -> Month:
    """`first` is the month's first day, and `shown` that of the deal on the page."""
    today = timezone.localdate()
    weeks = calendar.Calendar(first_weekday).monthdatescalendar(first.year, first.month)
    last = first.replace(day=calendar.monthrange(first.year, first.month)[1])
    days = month_of(viewer, game, first, min(last, today))
    neighbours = first - timedelta(days=1), last + timedelta(days=1)
    began = first_day(game) or today
    return Month(
        capfirst(dates.month_and_year(first)),
        [(dates.weekday_letter(day), dates.weekday(day)) for day in weeks[0]],
        [
            [
                _cell(day, days.get(day), shown) if day.month == first.month else Cell()
                for day in week
            ]
            for week in weeks
        ],
        [
            Link(capfirst(dates.month(day)), f"?month={day:%Y-%m}#calendar")
            for day in neighbours
            if began <= day <= today
        ],
    )


def _cell(day: date, deal: Day | None, shown: date) -> Cell:
    if not deal:
        return Cell(day.day)
    look, result, label = "", "", wording("{date}: not played")
    if game := deal.attempt or deal.unranked:
        look, result = ("won", "✓") if game.winner is not None else ("tried", str(game.score))
        label = _LABELS[game.winner is not None, bool(deal.attempt)]
        look += "" if deal.attempt else " unranked"
    when = dates.day(day)
    said = Message(label, date=when, score=result)
    return Cell(
        day.day, deal.event.get_absolute_url(), look + " shown" * (day == shown), result, said
    )


# By whether it was won, and on the day.
_LABELS = {
    (True, True): wording("{date}: won"),
    (True, False): wording("{date}: won, unranked"),
    (False, True): wording("{date}: {score} on the foundations"),
    (False, False): wording("{date}: {score} on the foundations, unranked"),
}
