"""Every game has a lesson, which says its tips and is won in two minutes by doing the obvious."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.bots.klondike.guide import guide
from games.matches.actions import endings
from games.matches.queries import scores
from games.matches.screens.felt import felt_for
from games.models import Match
from games.rules import GAMES
from games.rush.actions import timer
from tests.helpers import HTMX, SOLITAIRE, client_of, fresh, html, klondike, make, text, url

SECONDS_A_PLAY, SECONDS_A_DRAW = 2.5, 1  # for a learner


def tip(response):
    shown = html(response).select_one("[name=tip]")
    return shown["value"] if shown else ""


def wait(clock, seconds):
    """A race's time stands still unless its own pulse is heard."""
    for _ in range(int(seconds * 2)):
        timer.beat()
        clock.wait(seconds=0.5)


def follow_the_lesson(clock, client, choice=0):
    """Returns the tips in order, and how many seconds it all took."""
    match, said, began = Match.objects.get(), [], timezone.now()
    while not (match := fresh(match)).ended_at and timezone.now() < began + timedelta(minutes=3):
        seat = match.seating[0]
        view = felt_for(match, seat, match.position, in_play=True).view
        if not seat.is_to_move or (view.sides and view.sides[0].activity != "playing"):
            wait(clock, 0.5)
            continue
        said.append(tip(client.get(url("board", match))))
        move = view.due[choice] if match.takes_turns else guide(view)[0]  # A race has no arrows.
        fields = {"move": str(move), "ply": seat.ply, "tip": said[-1]}
        assert client.post(url("move", match), fields, headers=HTMX).status_code == 200
        wait(clock, SECONDS_A_DRAW if move.verb else SECONDS_A_PLAY)
    return list(filter(None, said)), (timezone.now() - began).total_seconds()


def test_double_solitaires_says_every_tip_whichever_arrow_is_followed(clock, client):
    client.post(f"/rules/{SOLITAIRE}/lesson/")
    said, _ = follow_the_lesson(clock, client, choice=-1)
    assert said == ["turn", "field", "aces", "owed", "space", "discard", "skipped"]
    assert (
        text(client.get(url("board", Match.objects.get())), ".verdict .primary")
        == "Play a full match"
    )


@pytest.mark.slow
@pytest.mark.usefixtures("on_sqlite")
@pytest.mark.parametrize("game", GAMES)
def test_no_key_at_its_table_does_two_things(ann, game):
    client = client_of(ann)
    page = html(client.post(f"/rules/{game}/lesson/", follow=True))
    keys = [each.text for each in page.select("#keys kbd")]
    assert "N" in keys
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize("game", GAMES)
def test_it_teaches_is_won_in_two_minutes_and_counts_for_nothing(clock, ann, game):
    client = client_of(ann)
    assert html(client.get(f"/matches/new/?game={game}")).select_one(".learning button")
    client.post(f"/rules/{game}/lesson/")
    said, seconds = follow_the_lesson(clock, client)
    match = Match.objects.get()
    assert len(said) == len(set(said)) >= len(GAMES[game].about.tips) - 3
    assert (match.winner, seconds) == (0, pytest.approx(80, abs=50))
    assert "That was the lesson." in text(client.get(url("board", match)), ".verdict")
    counted = (
        scores.statistics_by_variant(ann, game) if match.is_solo else scores.times_placed(ann, game)
    )
    assert (counted, scores.score_against_computer(ann, game, "easy").played) == ({}, 0)


def test_it_is_for_old_hands_too_and_is_begun_once(match, ann):
    client_of(ann).post(url("stop_tips", match))
    endings.resign(make(match, "t1-f draw").pk, ann)
    assert tip(client_of(ann).post(f"/rules/{SOLITAIRE}/lesson/", follow=True)) == "turn"
    client_of(ann).post(f"/rules/{SOLITAIRE}/lesson/")
    assert Match.objects.filter(kind="computer").count() == 1


def test_a_game_need_not_have_one(magpie, ann):
    assert "no lesson" in client_of(ann).post(f"/rules/{magpie.key}/lesson/", follow=True).text


def test_a_restart_is_a_lesson_too_and_other_patience_has_no_tips(ann):
    client = client_of(ann)
    assert tip(client.get(url("table", klondike(ann)))) == ""
    client.post("/rules/klondike/lesson/")
    client.post(url("restart", make(Match.objects.get(is_lesson=True), "draw")))
    assert (
        Match.objects.filter(game="klondike").values_list("is_lesson", flat=True)[::1] == [True] * 2
    )
