"""A player's own games, and the tiles that start new ones."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.urls import reverse

from accounts.models import User
from games.bots.catalogue import BOTS
from games.models import Event, Seat
from games.queries import access, events, people
from games.queries.home import home
from games.rules import GAMES, Message, Rules
from games.screens.club import club_rows
from games.screens.daily import streak_at_stake, streak_in_words
from games.screens.markup import Control, Link
from games.screens.names import other_names
from games.screens.rows import InvitationRow, Row, invitation_row, race_row, seat_rows

MOST_PEOPLE = 6


@dataclass(frozen=True)
class Section:
    title: str
    rows: list[Row]
    look: str = ""


@dataclass(frozen=True)
class Today:
    standing: str
    streak: str


@dataclass(frozen=True)
class Person:
    user: User
    score: str
    challenge: Control | None


@dataclass(frozen=True)
class Home:
    challenges: list[InvitationRow]
    sections: list[Section]  # none is empty
    is_new: bool  # they have no game of any kind
    has_finished_games: bool
    headline: str
    today: Today
    people: list[Person]


@dataclass(frozen=True)
class Starter:
    rules: Rules[Any]
    controls: list[Control]
    links: list[Link]

    @property
    def names(self) -> str:
        return other_names(self.rules)


def home_of(user: User) -> Home:
    lists = home(user)

    def rows(seats: list[Seat]) -> list[Row]:
        return seat_rows(seats, lists.written_in)

    clubs = Section("Your clubs", club_rows(user))
    sections = [
        Section("Your turn", rows(lists.your_turn), "urgent"),
        Section("Carry on", rows(lists.on_your_own)),
        Section("Races", [race_row(race) for race in events.races_of(user)]),
        clubs,
        Section("Their turn", rows(lists.their_turn)),
        Section("Your invitations", rows(lists.invitations)),
        Section("Finished", rows(lists.recent), "finished"),
    ]
    challenged = {seat.match.invited for seat in lists.invitations}
    challenged |= {match.seating[0].user for match in lists.challenges}
    return Home(
        [invitation_row(match, user) for match in lists.challenges],
        [section for section in sections if section.rows],
        is_new=not any(section.rows for section in sections if section is not clubs),
        has_finished_games=bool(lists.recent),
        headline=_headline(len(lists.your_turn), len(lists.challenges), len(lists.their_turn)),
        today=_today(user),
        people=[
            Person(each.user, _score(each), None if each.user in challenged else _again(user, each))
            for each in people.acquaintances(user, MOST_PEOPLE)
            if each.score.played or not each.is_playing
        ],
    )


def _headline(turns: int, challenges: int, waiting: int) -> str:
    if turns:
        said = "It's your turn in {count} match.", "It's your turn in {count} matches."
        return Message(*said, count=turns)
    if challenges:
        return Message("You have a challenge.", "You have {count} challenges.", count=challenges)
    return "Nobody is waiting for you just now." if waiting else "What will you play?"


def _today(user: User) -> Today:
    attempt, days = events.todays_attempt(user), events.streak_days(user)
    streak = events.daily_streak(user, days)
    match, place = attempt and attempt.match, getattr(attempt, "place", None)
    standing = streak_at_stake(days, streak) or "The same cards for everyone, and they can be won."
    if match and match.is_playing:
        standing = "You have begun it. Carry on."
    elif match:
        standing = f"You are {ordinal(place)} so far." if place else "You have played it."
    return Today(standing, streak_in_words(streak))


def _score(other: people.Acquaintance) -> str:
    score = other.score
    if not score.played:
        return "No result yet"
    drawn = "You {won}, they {lost}, drawn {drawn}" if score.drawn else "You {won}, they {lost}"
    return Message(drawn, **vars(score))


def _again(user: User, other: people.Acquaintance) -> Control | None:
    """A guest can't challenge or be challenged by name, but can have a rematch."""
    named: dict[str, str | bool] = {"aria-label": f"Challenge {other.user}"}
    if not (user.is_guest or other.user.is_guest):
        return Control("Challenge", more=named | {"name": "player", "value": other.user.username})
    if other.last_finished and not other.is_playing:
        return Control(
            "Challenge", action=reverse("rematch", args=[other.last_finished]), more=named
        )
    return None


def starters(*, with_daily: bool = False) -> list[Starter]:
    return [_for_one(r, with_daily) if r.seats == 1 else _for_two(r) for r in GAMES.values()]


@cache
def _for_two(rules: Rules[Any]) -> Starter:
    new = f"{reverse('new_match')}?game={rules.key}"
    controls = [Control("Invite someone", href=new, look="primary")]
    links = [Link("Share one device", f"{new}&opponent=device")]
    if BOTS[rules.key].opponent:
        controls.append(
            Control("Play the computer", more={"name": "opponent", "value": "computer"})
        )
        links.insert(0, Link("Choose a level", f"{new}&opponent=computer"))
    return Starter(rules, controls, links)


@cache
def _for_one(rules: Rules[Any], with_daily: bool) -> Starter:
    controls, links = [Control("Deal", look="primary")], []
    if with_daily and rules.key == Event.GAME:
        links.append(Link("Today's deal", reverse("daily")))
    if access.can_be_raced(rules.key):
        links.append(Link("Race friends", f"{reverse('new_race')}?game={rules.key}"))
    if rules.has_numbered_deals or rules.options:
        label = "Difficulty and rules" if BOTS[rules.key].grader else "Choose a deal"
        label = label if rules.has_numbered_deals else "Choose the house rules"
        links.append(Link(label, f"{reverse('new_match')}?game={rules.key}"))
    return Starter(rules, controls, links)
