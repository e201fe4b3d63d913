"""A player's own games, and the tiles that start new ones."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.urls import reverse

from accounts.models import User
from accounts.policy import Right, may
from games.bots.catalogue import BOTS
from games.clubs.screens.club import CHALLENGE, club_rows
from games.deals.queries import race_lists, streaks
from games.deals.queries.days import todays_attempt
from games.deals.screens.daily import streak_at_stake, streak_in_words, todays_url
from games.deals.screens.event import race_row
from games.home.queries import home
from games.matches.queries import people
from games.matches.screens.game_names import other_names
from games.matches.screens.markup import Control, Link
from games.matches.screens.rows import InvitationRow, Row, invitation_row, seat_rows
from games.models import Event, Seat
from games.rules import GAMES, Message, Rules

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
    url: str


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


@dataclass(frozen=True, eq=False)  # each is made once, and its markup is cached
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

    clubs = Section(Message("Your clubs"), club_rows(user))
    sections = [
        Section(Message("Your turn"), rows(lists.your_turn), "urgent"),
        Section(Message("Carry on"), rows(lists.on_your_own)),
        Section(Message("Races"), [race_row(race) for race in race_lists.races_of(user)]),
        clubs,
        Section(Message("Their turn"), rows(lists.their_turn)),
        Section(Message("Your invitations"), rows(lists.invitations)),
        Section(
            Message.in_context("heading of a list of games", "Finished"),
            rows(lists.recent),
            "finished",
        ),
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
        return Message(
            "It's your turn in {count} match.", "It's your turn in {count} matches.", count=turns
        )
    if challenges:
        return Message("You have a challenge.", "You have {count} challenges.", count=challenges)
    return (
        Message("Nobody is waiting for you just now.")
        if waiting
        else Message("What will you play?")
    )


def _today(user: User) -> Today:
    attempt, days = todays_attempt(user), streaks.streak_days(user)
    streak = streaks.daily_streak(user, days)
    match, place = attempt and attempt.match, getattr(attempt, "place", None)
    standing = streak_at_stake(days, streak) or Message(
        "The same cards for everyone, and they can be won."
    )
    if match and match.is_playing:
        standing = Message("You have begun it. Carry on.")
    elif match and place:
        # Translators: {place} is an ordinal number, such as "2nd".
        standing = Message("You are {place} so far.", place=ordinal(place))
    elif match:
        standing = Message("You have played it.")
    return Today(standing, streak_in_words(streak), todays_url(match.game if match else Event.GAME))


def _score(other: people.Acquaintance) -> str:
    score = other.score
    if not score.played:
        return Message("No result yet")
    if score.drawn:
        # Translators: How many matches the reader has won, and how many one other player has.
        return Message("You {won}, they {lost}, drawn {drawn}", **vars(score))
    # Translators: How many matches the reader has won, and how many one other player has.
    return Message("You {won}, they {lost}", **vars(score))


def _again(user: User, other: people.Acquaintance) -> Control | None:
    """A guest can't challenge or be challenged by name, but can have a rematch."""
    label = Message("Challenge {player}", player=str(other.user))
    named: dict[str, str | bool] = {"aria-label": label}
    if may(user, Right.INVITE) and may(other.user, Right.BE_FOUND):
        whom = {"name": "player", "value": other.user.username}
        return Control(CHALLENGE, action=_new_match_of(other.game), more=named | whom)
    if other.last_finished and not other.is_playing:
        return Control(CHALLENGE, action=reverse("rematch", args=[other.last_finished]), more=named)
    return None


def _new_match_of(game: str) -> str:
    return f"{reverse('new_match')}?game={game}"


def starters(*, with_daily: bool = False) -> list[Starter]:
    return [_for_one(r, with_daily) if r.seats == 1 else _with_others(r) for r in GAMES.values()]


@cache
def _with_others(rules: Rules[Any]) -> Starter:
    new = _new_match_of(rules.key)
    controls = [Control(Message("Invite someone"), href=new, look="primary")]
    links = [Link(Message("Share one device"), f"{new}&opponent=device")] * rules.takes_turns
    if BOTS[rules.key].opponent:
        controls.append(
            Control(Message("Play the computer"), more={"name": "opponent", "value": "computer"})
        )
        links.insert(0, Link(Message("Choose a level"), f"{new}&opponent=computer"))
    return Starter(rules, controls, links)


@cache
def _for_one(rules: Rules[Any], with_daily: bool) -> Starter:
    controls, links = [Control(Message.in_context("verb", "Deal"), look="primary")], []
    if with_daily and rules.key in Event.DAILY_GAMES:
        links.append(Link(Message("Today's deal"), todays_url(rules.key)))
    if race_lists.can_be_raced(rules.key):
        links.append(Link(Message("Race friends"), f"{reverse('new_race')}?game={rules.key}"))
    if rules.has_numbered_deals or rules.options:
        label = (
            Message("Difficulty and rules") if BOTS[rules.key].grader else Message("Choose a deal")
        )
        label = label if rules.has_numbered_deals else Message("Choose the house rules")
        links.append(Link(label, _new_match_of(rules.key)))
    return Starter(rules, controls, links)
