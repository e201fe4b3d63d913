"""Moves that a browser made ahead of the server."""

import json
from datetime import timedelta

import pytest
from django.test import Client

from games.matches.actions import endings, play
from games.models import Match
from tests import vectors
from tests.helpers import (
    HTMX,
    client_of,
    daily_attempt,
    entries,
    fresh,
    html,
    klondike,
    make,
    opening,
    text,
    url,
)

WIN = opening(vectors.KLONDIKE_WIN)


@pytest.fixture
def game(ann):
    return klondike(ann)


def save(user, match, ply, made, **more):
    made = made if isinstance(made, str) else " ".join(made)
    fields = {"ply": ply, "entries": made, **more}
    return client_of(user).post(url("save", match), fields, headers=HTMX)


def test_several_moves_are_made_in_order_and_answered_with_the_board(game, ann):
    response = save(ann, game, 0, "draw draw undo redo t1-t4")
    assert html(response).select_one("#board")["data-ply"] == "5"
    assert entries(game) == "draw draw undo redo t1-t4"


def test_moves_that_come_again_are_made_once(game, ann):
    for made in ("draw draw", "draw draw", "draw", "draw draw t1-t4"):
        assert save(ann, game, 0, made).status_code == 200
    assert entries(game) == "draw draw t1-t4"


def test_the_winning_moves_may_come_again(game, ann):
    make(game, WIN[:-3])
    assert [save(ann, game, len(WIN) - 3, WIN[-3:]).status_code for _ in range(2)] == [200, 200]
    assert (entries(game).split(), fresh(game).winner) == (WIN, 0)


@pytest.mark.parametrize(("ply", "made"), [(0, "t1-t4"), (0, "t1-t4 draw"), (2, "draw"), (-1, "x")])
def test_another_line_is_stale(game, ann, ply, made):
    make(game, "draw")
    assert (save(ann, game, ply, made).status_code, entries(game)) == (409, "draw")


def test_moves_in_a_game_that_was_given_up_elsewhere_are_stale(game, ann):
    endings.resign(make(game, "draw").pk, ann, None)
    assert save(ann, game, 1, "draw").status_code == 409


@pytest.mark.parametrize(
    "wrong", ["redeal", "t2-t3", "nonsense", "+draw", "+t1-t4", "+undo", "redo"]
)
def test_what_the_rules_refuse_is_dropped_and_what_came_before_it_is_kept(game, ann, wrong):
    response = save(ann, game, 0, f"draw {wrong} draw")
    assert (response.status_code, entries(game)) == (422, "draw")
    assert "didn't accept" in text(response, ".refusal")


def test_safe_plays_are_automatic_and_are_undone_with_the_move_before(game, ann):
    assert save(ann, game, 0, "t1-t4 t5-t1 +t5-f undo +undo").status_code == 200
    assert (fresh(game).step, fresh(game).undos) == (1, 1)


def test_a_certain_win_can_be_finished(game, ann):
    states = vectors.positions(vectors.KLONDIKE_WIN)
    step = next(step for step, state in enumerate(states) if game.rules.finish(state))
    make(game, WIN[:step])
    save(ann, game, step, [f"+{move}" for move in game.rules.finish(states[step])])
    assert (fresh(game).winner, fresh(game).helped) == (0, False)


def test_each_move_counts_towards_the_limit_and_one_request_has_a_limit_too(game, ann, clock):
    assert "at most 100" in text(save(ann, game, 0, "draw undo " * 51), ".refusal")
    play.MOVES.spend(ann.pk, play.MOVES.limit - 4)
    assert save(ann, game, 0, "draw " * 4).status_code == 200
    assert (save(ann, game, 4, "draw").status_code, fresh(game).ply) == (429, 4)


@pytest.mark.parametrize(("claimed", "counted"), [(90, 90), (10**30, 600), (-5, 0), ("x", 0)])
def test_the_browsers_playing_time_counts_up_to_the_games_age(clock, game, ann, claimed, counted):
    Match.objects.update(created_at=game.created_at - timedelta(minutes=10))
    save(ann, game, 0, "draw", seconds=claimed)
    assert fresh(game).playing_time.total_seconds() == counted


def test_only_its_player_gets_the_deck_and_only_in_a_casual_game(game, match, ann, bob):
    Match.objects.update(public=True)
    given = json.loads(html(client_of(ann).get(url("table", game))).select_one("#casual").string)
    assert given["game"] == client_of(ann).get(url("game", game)).json()
    assert given["game"]["start"]["stock"] == game.state["stock"]
    for user, refused in [(bob, game), (ann, match), (ann, daily_attempt(ann))]:
        client = client_of(user)
        assert not html(client.get(url("table", refused))).select("#casual")
        assert client.get(url("game", refused)).status_code == 403
        assert client.post(url("branch", refused)).status_code == 403
        assert (save(user, refused, 0, "draw").status_code, entries(refused)) == (403, "")
    assert Client().get(url("game", game)).status_code == 302


def test_a_branch_is_practice_is_dealt_once_and_begins_with_no_automatic_move(game, ann):
    play.set_aids(make(game, "draw").pk, ann, ["autoplay"])
    first, second = (client_of(ann).post(url("branch", game)).json() for _ in range(2))
    branch = Match.objects.exclude(pk=game.pk).get()
    assert first == second
    assert (first["id"], branch.is_practice, branch.deck) == (branch.pk, True, game.deck)
    assert branch.seating[0].aids == ["autoplay"]
    endings.resign(make(branch, "draw").pk, ann, None)
    assert client_of(ann).get(url("record", branch)).status_code == 403


def test_the_branch_of_a_game_that_was_dropped_untouched_counts(game, ann):
    endings.drop_if_untouched(game.pk, ann)
    dealt = client_of(ann).post(url("branch", game)).json()
    assert not Match.objects.get(pk=dealt["id"]).is_practice
