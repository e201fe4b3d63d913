import pytest

from games.matches.actions import endings, start
from games.matches.actions.changes import Refused, changing
from games.matches.queries import ratings
from games.models import Rating
from tests import vectors
from tests.helpers import (
    SOLITAIRE,
    begin,
    client_of,
    contested,
    fresh,
    html,
    invite,
    make,
    opening,
    text,
    url,
)

LOBBY = {"kind": "lobby", "rated": True, "days_a_turn": 1}


def win(winner, loser):
    return endings.resign(contested(winner, loser).pk, loser)


def points(player):
    return Rating.objects.get(user=player).points


def verdict(player, match):
    return text(client_of(player).get(url("board", match)), ".verdict")


@pytest.mark.parametrize("moves", ["", "t1-f"])
@pytest.mark.parametrize("loser", [0, 1])
def test_no_rating_changes_unless_both_made_a_move(ann, bob, moves, loser):
    match = endings.resign(make(begin(ann, bob, rated=True), moves).pk, (ann, bob)[loser])
    assert not Rating.objects.exists()
    assert "No rating changed, as one of you had made no move." in verdict(ann, match)


def test_repeated_matches_of_one_pair_count_for_less_until_a_month_has_passed(clock, ann, bob):
    gains = [win(ann, bob).seating[0].mu_change for _ in range(4)]
    assert gains[1] < gains[0] / 2
    assert gains[3] < gains[0] / 4
    clock.wait(days=31)
    assert win(ann, bob).seating[0].mu_change > 2 * gains[3]


def test_an_old_match_the_chart_and_the_profile_agree_even_after_a_void(ann, bob, eve):
    first, second, third = win(ann, bob), win(eve, ann), win(ann, eve)
    assert "This match took your rating from 1500 to 1553." in verdict(ann, first)
    with changing(first.pk) as match:
        endings.void(match, reason="It was fixed.")
    history = ratings.rating_history(ann, SOLITAIRE)
    assert (history[0], len(history), history[-1]) == (1500, 3, points(ann))
    assert f"from 1500 to {history[1]}." in verdict(ann, second)
    assert f"Your rating is now {points(ann)} (+" in verdict(ann, third)
    assert "gave this reason: It was fixed." in verdict(bob, first)


def test_a_void_says_why_and_keeps_a_moderators_reason_from_watchers(clock, client, ann, bob):
    late, judged = begin(ann, bob, days_a_turn=1), begin(ann, bob, public=True)
    clock.wait(days=1)
    assert "Time ran out before Ann had made a move." in text(client_of(bob).get("/inbox/"))
    assert "before you had made a move" in verdict(ann, late)
    with changing(judged.pk) as match:
        endings.void(match, reason="Between us.")
    assert text(client.get(url("board", judged)), ".remark") == "A moderator decided that."


@pytest.mark.parametrize("lot", [0, 1])
def test_in_a_rated_lobby_match_lots_are_drawn_as_it_is_accepted(ann, bob, monkeypatch, lot):
    match = invite(ann, seat=0, **LOBBY)
    assert "Lots are drawn" in text(client_of(bob).get(match.get_invitation_url()))
    monkeypatch.setattr("secrets.randbelow", lambda _: lot)
    assert fresh(start.accept(match.pk, bob)).seating[lot].user == ann


def test_three_no_shows_pause_rated_play_in_the_lobby(clock, ann, bob, eve, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 0)
    spare, theirs = invite(ann, **LOBBY), invite(eve, **LOBBY)
    begin(ann, bob, **LOBBY)
    clock.wait(days=1)
    for moves in ("", "t1-f"):  # leaving before the other has moved costs no rating either
        match = make(begin(ann, bob, **LOBBY), moves)
        assert "so early pauses" in text(client_of(ann).get(url("resign", match)))
        endings.resign(match.pk, ann)

    for barred in (lambda: invite(ann, **LOBBY), lambda: start.accept(theirs.pk, ann)):
        with pytest.raises(Refused, match=r"left 3 rated lobby matches .* Until 16 March"):
            barred()
    with pytest.raises(Refused, match="on hold"):
        start.accept(spare.pk, bob)
    assert "Ann" not in text(client_of(bob).get("/lobby/"), "#lobby")
    assert "Eve" not in text(client_of(ann).get("/lobby/"), "#lobby")
    assert begin(ann, bob, kind="lobby").is_playing
    assert begin(bob, eve, **LOBBY).is_playing
    clock.wait(days=14)
    assert invite(ann, **LOBBY).is_waiting


def test_a_resignation_that_would_have_cost_no_rating_is_asked_for_again_once_it_would(ann, bob):
    match, hers = begin(ann, bob, rated=True), client_of(ann)
    answer = {"ply": html(hers.get(url("resign", match))).select_one("[name=ply]")["value"]}
    make(match, opening(vectors.EXAMPLE, 8))
    asked_again = hers.post(url("resign", match), answer, follow=True)
    assert (fresh(match).is_playing, html(asked_again).select("[name=ply]")) == (True, [])
