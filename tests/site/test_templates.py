"""A template is given what it shows, and no way to the cards that it must not."""

from dataclasses import fields, is_dataclass

from django.db import models
from django.template import Context, Template

from games.matches.actions import endings
from games.models import Club, Event, Fixture, Match, PlayedMove, Search, Seat
from games.rules import GAMES
from tests.helpers import HTMX, client_of, make
from tests.site.test_routes import ROWS, paths_of_routes

SECRET = (
    Match,
    Seat,
    PlayedMove,
    Event,
    Search,
    Club,
    Fixture,
    *(each.state_type for each in GAMES.values()),
)


def within(value, path, seen):
    """All that a template can reach from a value, each with the way there."""
    if id(value) in seen or isinstance(value, type):
        return
    seen[id(value)] = value
    yield path, value
    if isinstance(value, models.Model):
        names = [field.name for field in value._meta.concrete_fields if field.is_relation]
        parts = {name: getattr(value, name) for name in names}
    elif is_dataclass(value):
        parts = {field.name: getattr(value, field.name) for field in fields(value)}
    elif isinstance(value, dict):
        parts = value
    elif isinstance(value, list | tuple | set | models.QuerySet):
        parts = dict(enumerate(value))
    else:
        parts = vars(value) if hasattr(value, "paginator") else {}
    for name, part in parts.items():
        yield from within(part, f"{path}.{name}", seen)


def secrets_in(contexts):
    seen = {}
    found = (each for context in contexts for each in within(context.flatten(), "", seen))
    return [path for path, value in found if isinstance(value, SECRET)]


def test_the_search_finds_a_match_however_deep_it_lies(match):
    assert secrets_in([Context({"rows": [{"seat": match.seating[0]}]})])[0] == ".rows.0.seat"


def test_no_page_is_given_a_match_or_a_state(match, ann, bob, eve, player):
    paths = paths_of_routes(make(match, "t1-f draw"), ann, bob, eve, player)
    client, rendered = client_of(bob), set()
    for (method, name, *_), path in zip(ROWS, paths, strict=True):
        if name.startswith("admin:") or name in ("account_logout", "leave_club"):
            continue
        answers = [client.get(path)]
        if method == "POST":
            answers.append(client.post(path, {"ply": 0}, headers=HTMX))
        for response in filter(lambda each: each.templates, answers):
            rendered |= {template.name for template in response.templates}
            contexts = response.context if len(response.templates) > 1 else [response.context]
            assert secrets_in(contexts) == [], path
    assert {"matches/board/board.html", "deals/race.html", "games/inbox.html"} <= rendered


def test_a_user_does_not_lead_to_their_matches(match, ann):
    template = Template("{{ user }}{{ user.seats.first.match.deck }}{{ user.notices.all }}")
    endings.resign(match.pk, ann)
    assert template.render(Context({"user": ann})) == "Ann"
