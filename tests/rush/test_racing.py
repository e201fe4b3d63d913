"""Moves at a table where all play at once."""

import json
import re

import pytest
from django.core.management import call_command

from games import live
from games.matches.actions import endings
from games.matches.queries.records import record_of
from games.rules.records import BadRecord, check_record
from tests import vectors
from tests.helpers import HTMX, cards_on, client_of, entries, fresh, html, post_move, text, url
from tests.rush.helpers import OF_FOUR, ONE_ACE, activities, hurry, pack, played_out, race, run


@pytest.fixture
def rush(ann, bob):
    return race(ann, bob, deck=ONE_ACE)


@pytest.fixture
def announced(monkeypatch):
    news = []
    monkeypatch.setattr(live, "announce", news.append)
    return news


def ply_for(user, match):
    return html(client_of(user).get(url("board", match))).select_one("#board")["data-ply"]


def test_a_rivals_move_makes_nobody_stale_but_ones_own_does(rush, ann, bob):
    assert [post_move(ann, rush, "draw", ply).status_code for ply in (0, 1, 1)] == [200, 200, 409]
    assert (ply_for(ann, rush), ply_for(bob, rush)) == ("2", "0")
    assert cards_on(post_move(bob, rush, " DRAW ", 0), "w") == "AH"
    assert entries(rush) == "1:draw 1:draw 2:draw"
    assert [move.seat.name for move in rush.moves.all()] == ["Ann", "Ann", "Bob"]


def test_whoever_comes_second_is_told_who_came_first(rush, ann, bob):
    run(rush, "1:t1-f 2:t2-f")
    reply = post_move(ann, rush, "t2-f", 1)
    assert (reply.status_code, text(reply, ".refusal")) == (422, "Bob got there first.")
    assert html(reply).select_one("[data-by]")["data-by"] == "0 1"


def test_a_card_that_was_beaten_goes_to_another_foundation_that_takes_it(rush, ann):
    run(rush, "1:t1-f 2:t2-f 2:draw 2:w-f")
    assert cards_on(post_move(ann, rush, "t2-f", 1), "f") == "AH 2H AH 2H"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("2:draw", "You can move only your own cards."),
        ("5:draw", "That is not a move."),
        ("undo", "There is nothing to undo."),
        ("redo", "There is nothing to redo."),
        ("fAH-t1", "Cards never come back"),
        ("t2-f", "Hearts need the A♥ next."),
    ],
)
def test_what_is_no_move_of_ones_own_is_refused(rush, ann, move, reason):
    reply = post_move(ann, rush, move, 0)
    assert reply.status_code == 422
    assert reason in text(reply, ".refusal")
    assert entries(rush) == ""


def test_taps_that_waited_are_made_until_one_is_beaten(rush, ann):
    run(rush, "1:t1-f 2:t2-f")
    fields = {
        "move": "draw",
        "ply": 1,
        "seat": 0,
        "then": ["w,3H,1,w-f", "t2,2H,1,t2-f", ",,,draw"],
    }
    reply = client_of(ann).post(url("move", rush), fields, headers=HTMX)
    assert (reply["Followed"], entries(rush).split()[2:]) == ("1", ["1:draw", "1:w-f"])


def test_a_rest_from_before_the_latest_card_founded_is_refused(rush, bob):
    run(rush, "1:t1-f")

    def rest(founded):
        fields = {"move": "rest", "ply": 0, "founded": founded}
        return client_of(bob).post(url("move", rush), fields, headers=HTMX)

    assert "Have another look" in text(rest(0), ".refusal")
    assert text(rest(1), ".prompt") == "You are resting, until you play or somebody scores."
    assert activities(rush) == ["playing", "resting"]


def test_a_move_tells_each_rival_what_changed_and_no_more(ann, bob, eve, dan, announced):
    match = race(ann, bob, eve, dan, vector=OF_FOUR)
    *before, last = OF_FOUR["moves"].split()[:200]
    hurry(match, before)
    announced.clear()
    match = run(match, last)
    (news,) = announced
    assert set(news) == {f"match.{match.pk}", *(f"user.{u.pk}" for u in (ann, bob, eve, dan))}
    message = news[f"user.{bob.pk}"]
    assert message["change"]["seat"] == int(last[0]) - 1
    assert len(json.dumps(message)) < 4000


def test_two_deals_that_differ_in_unseen_cards_give_the_same_replies_and_messages(
    ann, bob, announced, clock
):
    type(ann).objects.update(no_tips=True)
    cards = ONE_ACE.split()
    other = [*cards[1:21], cards[0], *cards[21:52], *cards[52:82], *cards[82:][::-1]]
    sent = []
    for deck in (cards, other):
        match = race(ann, bob, deck=" ".join(deck), public=True)
        announced.clear()
        moves = [(ann, "t1-f", 0), (bob, "t2-t9", 0), (bob, "draw", 0), (ann, "draw", 1)]
        said = [post_move(user, match, move, ply).text for user, move, ply in moves]
        said += [client_of(bob).get(url(page, match)).text for page in ("table", "replay")]
        same = re.sub(r'value="\w{64}"', "", f"{said} {announced}")
        sent.append(same.replace(match.pk, "").replace(match.fingerprint, ""))
    assert sent[0] == sent[1]


@pytest.mark.parametrize("vector", vectors.RUSH, ids=lambda vector: vector["name"])
def test_a_whole_game_gives_its_result_and_a_sound_record(vector, ann, bob, eve, dan):
    users = (ann, bob, eve, dan)[: int(vector["options"]["seats"])]
    match = played_out(*users, vector=vector)
    record = client_of(bob).get(url("record", match)).json()
    winner = None if vector["result"] == "draw" else int(vector["result"][1]) - 1
    assert (record["result"]["winner"], record["result"]["resigned"]) == (winner, [])
    assert (record["moves"], len(record["players"])) == (vector["moves"].split(), len(users))
    check_record(json.dumps(record).encode())
    call_command("verify", verbosity=0)


def test_only_those_who_share_first_place_have_drawn(ann, bob, eve, dan):
    seats = fresh(played_out(ann, bob, eve, dan, vector=OF_FOUR)).seating
    assert sorted((seat.place, seat.result) for seat in seats) == [
        *[(1, "drawn")] * 2,
        (3, "lost"),
        (4, "lost"),
    ]


def test_a_leader_who_resigns_is_last_and_the_others_play_on(ann, bob, eve):
    match = race(ann, bob, eve, deck=f"{ONE_ACE} {pack('JH 2D 9H 9D 7H 7D 5D')}")
    run(match, "1:t1-f 1:t2-f")
    endings.resign(match.pk, ann)
    assert "You have left" in text(post_move(ann, match, "draw", 3), ".refusal")
    assert not html(client_of(ann).get(url("board", match))).select("button.card")
    run(match, "2:draw 2:w-f")
    assert activities(match) == ["resting", "playing", "playing"]
    match = run(match, "2:rest 3:rest")
    record = record_of(match)
    assert record["result"] == {
        "winner": 1,
        "reason": "blocked",
        "places": [3, 1, 2],
        "resigned": [0],
    }
    check_record(json.dumps(record).encode())
    call_command("verify", verbosity=0)


def test_the_last_one_left_wins_and_the_earliest_leaver_is_lowest(ann, bob, eve):
    match = race(ann, bob, eve)
    for user in (eve, ann):
        match = endings.resign(match.pk, user)
    result = {"winner": 1, "reason": "resigned", "places": [2, 1, 3], "resigned": [2, 0]}
    assert record_of(match)["result"] == result
    assert "Everybody else had left." in text(client_of(bob).get(url("table", match)), ".verdict")
    call_command("verify", verbosity=0)


@pytest.mark.parametrize(
    ("changed", "fault"),
    [
        ({"places": [1, 1]}, "the moves give"),
        ({"winner": 1}, "the moves give"),
        ({"reason": "blocked"}, "the moves give"),
        ({"resigned": [0]}, "can't have resigned"),
        ({"resigned": [0, 1]}, "must list different seats"),
        ({"resigned": [[]]}, "must list different seats"),
        ({"resigned": "0"}, "must list different seats"),
    ],
)
def test_a_record_with_the_wrong_places_is_refused(ann, bob, changed, fault):
    record = record_of(played_out(ann, bob))
    record["result"] |= changed
    with pytest.raises(BadRecord, match=fault):
        check_record(json.dumps(record).encode())


def test_a_record_that_stops_short_or_leaves_out_a_seat_is_refused(ann, bob):
    record = record_of(played_out(ann, bob))
    for moves, fault in ((record["moves"][:-1], "unfinished"), (["draw"], "begin with its seat")):
        with pytest.raises(BadRecord, match=fault):
            check_record(json.dumps(record | {"moves": moves}).encode())


def test_a_full_history_makes_everybody_rest(rush, monkeypatch):
    monkeypatch.setattr(type(rush.rules), "max_entries", 6)
    match = run(rush, "1:t1-f 1:draw 2:draw 1:draw")
    assert (match.ending, match.winner, match.ply) == ("blocked", 0, 6)
