"""What a daily deal's page has that a race's has not."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from common import dates
from games.deals.queries import streaks
from games.deals.queries.days import latest_closed_daily, month_of
from games.deals.screens.calendar import Month
from games.matches.queries import places
from games.matches.queries.results import how_far
from games.matches.screens.markup import Link, address
from games.models import Entrant, Event, Match
from games.rules import GAMES, Message
from games.rules.messages import wording
from games.words import in_turn, marked, say

BLOCKS = 8  # in the bar of a shared result
LAST_HOURS = timedelta(hours=4)  # of a player's day, in which a streak is said to be at stake


@dataclass(frozen=True)
class Daily:
    result: str
    streak: str
    about_streak: str
    to_share: str
    unranked_game: Link | None
    best_game: Link | None
    today_url: str  # from another day's page
    month: Month
    games: list[tuple[Link, str]]  # each with its aria-current


def daily_for(
    event: Event, own: Entrant | None, viewer: User | None, month: Month, link: str
) -> Daily:
    """`link` is the whole address of today's deal."""
    assert event.day
    match, is_todays = own and own.match, event.day == timezone.localdate()
    days = streaks.streak_days(viewer) if viewer else set()
    streak = streaks.daily_streak(viewer, days) if viewer else 0
    result = how_far(match) if match and match.is_over and match.ending != Match.Ending.VOID else ""
    unranked = month_of(viewer, event.game, event.day, event.day)[event.day].unranked
    return Daily(
        result or _unranked_result(unranked),
        streak_in_words(streak) if event.is_open else "",
        _about_streak(event, own, viewer, days, streak),
        _to_share(event, match, result, streak if is_todays else 0, link)
        if match and result
        else "",
        _unranked_game(unranked),
        _best_game(event if event.closed else latest_closed_daily(event.game)),
        "" if is_todays else todays_url(event.game),
        month,
        [
            (Link(GAMES[game].name, todays_url(game)), "page" if game == event.game else "false")
            for game in Event.DAILY_GAMES
        ],
    )


def todays_url(game: str) -> str:
    return reverse("daily", args=[] if game == Event.GAME else [game])


def streak_in_words(days: int) -> str:
    return Message("{count} day in a row", "{count} days in a row", count=days) if days else ""


def streak_at_stake(days: set[date], streak: int) -> str:
    """Warns, late in the player's day, if the streak is still to be kept."""
    today = timezone.localdate()
    midnight = timezone.make_aware(datetime.combine(today + timedelta(days=1), time()))
    if not streak or today in days or midnight - timezone.now() > LAST_HOURS:
        return ""
    # Translators: {time} is a length of time, such as "2 hours, 5 minutes".
    return Message("Your streak ends in {time}, unless you play.", time=dates.until(midnight))


def _about_streak(
    event: Event, own: Entrant | None, viewer: User | None, days: set[date], streak: int
) -> str:
    if not event.is_open or event.day in days:
        return ""
    begun = own and own.match
    is_late = (
        own.streak_needs == Entrant.Needs.LATE
        if own and begun
        else viewer and streaks.is_late(viewer, event)
    )
    if is_late:
        return Message(
            "This deal's date had ended for you, so it can earn a place but not a day of a streak."
        )
    if begun and not begun.is_playing:
        return Message("No card reached a foundation, so this day doesn't count towards a streak.")
    at_stake = "" if begun else streak_at_stake(days, streak)
    return in_turn(
        at_stake, Message("One card on a foundation makes the day count towards a streak.")
    )


def _unranked_result(match: Match | None) -> str:
    return Message("Unranked: {result}", result=how_far(match)) if match and match.is_over else ""


def _unranked_game(match: Match | None) -> Link | None:
    if not match:
        return None
    label = (
        Message("Carry on unranked") if match.is_playing else Message("See your best unranked game")
    )
    return Link(label, match.get_absolute_url())


def _to_share(event: Event, match: Match, result: str, streak: int, link: str) -> str:
    """The text is in the sharer's language, and names no card and no move."""
    filled = BLOCKS * match.score // len(event.rules.cards)
    day = dates.day_and_year(event.day or match.created_at)
    heading = Message("{game}, {date}", game=event.rules.name, date=day)
    bar = "🟩" * filled + "⬜" * (BLOCKS - filled)
    run = streak_in_words(streak) if streak > 1 else ""
    return "\n".join(filter(None, [say(heading), in_turn(bar, result), say(run), link]))


def _best_game(event: Event | None) -> Link | None:
    if not (event and event.day and (match := places.best_attempt(event))):
        return None
    said = wording("Watch {player} win the deal of {date}")
    if match.winner is None:
        said = wording("Watch the best game of {date}, by {player}")
    day = dates.day(event.day)
    label = Message(said, player=match.seating[0].name, date=day)
    return Link(marked(label, player="bdi"), f"{address(match, 'replay')}?autoplay")
