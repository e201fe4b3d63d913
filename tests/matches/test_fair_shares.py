"""One player can't take the time, or the room, that the others need."""

import pytest
from django.core.management import call_command
from django.db import connection

from games.matches.actions import coaching, endings, rematches, start
from games.matches.actions.changes import changing
from games.matches.actions.terms import Deal, Terms
from games.models import Match
from games.players.actions import accounts
from games.reviews.actions import practice, reviews
from games.rules import GAMES
from games.rules.records import check_record
from tests import vectors
from tests.costs import queries_of
from tests.helpers import (
    HTMX,
    KLONDIKE,
    SOLITAIRE,
    begin,
    client_of,
    fresh,
    klondike,
    make,
    opening,
    text,
    url,
)


def spy_on(monkeypatch, owner, name, note):
    seen, method = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args: seen.append(note()) or method(*args))
    return seen


def test_practice_from_far_into_a_game_replays_and_asks_no_more_than_from_its_start(
    ann, monkeypatch
):
    terms = Terms(KLONDIKE, "solo", {"redeals": "unlimited"})
    game = start.create(ann, terms, Deal.numbered(KLONDIKE, 2))
    make(make(game, "draw draw undo"), ["draw"] * 58 + (["redeal"] + ["draw"] * 59) * 9)
    game = endings.resign(game.pk, ann)
    replayed = spy_on(monkeypatch, type(game.rules), "_play", lambda: 1)
    near, far = (queries_of(lambda n=n: practice.try_from(game, ann, n, 0)) for n in (30, 580))
    assert (near, len(replayed) <= 20) == (far, True)
    rematches.restart(Match.objects.get(practice_from=580).pk, ann)
    call_command("verify")


def test_closing_an_account_holds_no_lock_over_all_its_games(transactional_db, ann, monkeypatch):
    for _ in range(3):
        make(klondike(ann), "draw")
    locks = spy_on(monkeypatch, endings, "give_up", lambda: connection.atomic_blocks[0])
    accounts.close(ann)
    assert len(set(locks)) == 3


def test_a_match_that_fills_its_history_is_lost_by_whoever_padded_it(ann, bob, monkeypatch):
    monkeypatch.setattr(type(GAMES[SOLITAIRE]), "max_entries", 30)
    match = begin(ann, bob, vectors.EXAMPLE | {"options": {"plays": "free"}})
    make(match, ["t1-f", "undo"] * 13 + ["draw", "discard", "draw"])
    assert fresh(match).is_playing
    match = make(match, "discard")
    assert (match.ending, match.winner) == ("too_long", 1)
    assert "and you made more of them" in text(client_of(ann).get(url("table", match)))
    assert check_record(client_of(bob).get(url("record", match)).content).endswith("too_long")


@pytest.mark.parametrize(
    ("rate", "route"),
    [(coaching.HINTS, "hint"), (start.PRACTICE_GAMES, "practice"), (reviews.REVIEWS, "review")],
)
def test_each_costly_thing_has_a_rate(clock, ann, rate, route):
    game = make(klondike(ann), opening(vectors.KLONDIKE_WIN, 3))
    if route != "hint":
        with changing(game.pk) as locked:
            endings.give_up(locked, locked.seating[0])
    for _ in range(rate.limit):
        rate.spend(ann.pk)
    page = client_of(ann).post(
        url(route, game), headers=HTMX if route == "hint" else {}, follow=True
    )
    assert f"the limit is {rate.many % rate.limit} each {rate.per}" in page.text
