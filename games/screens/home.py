"""A player's own games, and the tiles that start new ones."""

from dataclasses import dataclass
from typing import Any

from django.urls import reverse

from accounts.models import User
from games.bots.catalogue import BOTS
from games.models import Event
from games.queries import access, events, matches
from games.rules import GAMES, Rules
from games.screens.markup import Control, Link
from games.screens.rows import InvitationRow, Row, invitation_row, race_row, seat_rows


@dataclass(frozen=True)
class Section:
    title: str
    rows: list[Row]
    look: str = ""


@dataclass(frozen=True)
class Home:
    challenges: list[InvitationRow]
    sections: list[Section]  # none is empty
    has_finished_games: bool


@dataclass(frozen=True)
class Starter:
    rules: Rules[Any]
    controls: list[Control]
    links: list[Link]


def home_of(user: User) -> Home:
    lists = matches.home(user)
    sections = [
        Section("Your turn", seat_rows(lists.your_turn), "urgent"),
        Section("Carry on", seat_rows(lists.on_your_own)),
        Section("Races", [race_row(race) for race in events.races(user)]),
        Section("Their turn", seat_rows(lists.their_turn)),
        Section("Your invitations", seat_rows(lists.invitations)),
        Section("Finished", seat_rows(lists.recent)),
    ]
    return Home(
        [invitation_row(match, user) for match in lists.challenges],
        [section for section in sections if section.rows],
        has_finished_games=bool(lists.recent),
    )


def starters(streak: int = 0) -> list[Starter]:
    return [_for_one(r, streak) if r.seats == 1 else _for_two(r) for r in GAMES.values()]


def _for_two(rules: Rules[Any]) -> Starter:
    new = f"{reverse('new_match')}?game={rules.key}"
    controls = [Control("Invite someone", href=new, look="primary")]
    links = [Link("Share one device", f"{new}&opponent=device"), Link("Lobby", reverse("lobby"))]
    if BOTS[rules.key].opponent:
        controls.append(
            Control("Play the computer", more={"name": "opponent", "value": "computer"})
        )
        links.insert(0, Link("Choose a level", f"{new}&opponent=computer"))
    return Starter(rules, controls, links)


def _for_one(rules: Rules[Any], streak: int) -> Starter:
    controls, links = [Control("Deal", look="primary")], []
    if BOTS[rules.key].solver:
        controls.append(
            Control("Deal me a winnable game", more={"name": "winnable", "value": "on"})
        )
    if rules.key == Event.GAME:
        today = f"Today's deal (streak: {streak})" if streak else "Today's deal"
        links.append(Link(today, reverse("daily")))
    if access.can_be_raced(rules.key):
        links.append(Link("Race friends", f"{reverse('new_race')}?game={rules.key}"))
    if rules.has_numbered_deals or rules.options:
        label = "Choose a deal" if rules.has_numbered_deals else "Choose the house rules"
        links.append(Link(label, f"{reverse('new_match')}?game={rules.key}"))
    return Starter(rules, controls, links)
