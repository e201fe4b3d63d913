import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from common.rates import Rate
from games.matches.actions import endings, play
from games.matches.queries.log import log_line
from games.models import Match
from games.rules import Message
from tests import vectors
from tests.helpers import (
    HTMX,
    begin,
    cards_on,
    client_of,
    entries,
    fresh,
    html,
    invite,
    klondike,
    make,
    opening,
    post_move,
    text,
    url,
)


def test_a_move_answers_with_the_board(match, ann):
    response = post_move(ann, match, "t1-f")

    board = html(response).select_one("#board")
    assert (response.status_code, board["data-ply"], board["data-turn"]) == (200, "1", "you")
    assert (cards_on(response, "f"), cards_on(response, "t1")) == ("AH", "")
    assert text(response, "#log") == "You played the A♥ to the aces."


def test_piles_are_named_from_the_viewers_side(match, ann, bob):
    make(match, opening(vectors.EXAMPLE, 7))
    hers, his = (client_of(player).get(url("board", match)) for player in (ann, bob))

    assert (cards_on(hers, "w"), cards_on(hers, "o")) == ("9S", "")
    assert (cards_on(his, "w"), cards_on(his, "o")) == ("", "9S")
    assert cards_on(his, "t2") == "KD QS"
    assert [html(r).select_one("#board")["data-turn"] for r in (hers, his)] == ["them", "you"]


def test_a_request_that_arrives_twice_turns_one_card(match, ann):
    make(match, "t1-f")
    first, second = (post_move(ann, match, "draw", ply=1) for _ in range(2))

    assert (first.status_code, second.status_code) == (200, 409)
    assert cards_on(second, "h") == "QS"
    assert "moved on" in text(second, ".refusal")
    assert entries(match) == "t1-f draw"


@pytest.mark.parametrize("move", ["draw", "undo", "nonsense"])
@pytest.mark.parametrize("ply", [0, 99, -1])
def test_a_stale_tab_changes_nothing(match, ann, move, ply):
    make(match, "t1-f")
    assert post_move(ann, match, move, ply).status_code == 409
    assert entries(match) == "t1-f"


@pytest.mark.parametrize(
    ("move", "ply", "reason"),
    [
        ("draw", 0, "The A♥ must go to the aces before you turn a card."),
        ("", 0, "not a move"),
        ("<b>\0", 0, "not a move"),
        ("t9-f", 0, "four piles"),
        ("redo", 0, "nothing to redo"),
        ("t1-f", "soon", "ply"),
        ("t1-f", "9" * 5000, "ply"),
    ],
)
def test_an_illegal_or_malformed_move_gets_its_reason(match, ann, move, ply, reason):
    response = post_move(ann, match, move, ply)
    assert response.status_code == 422
    assert reason in text(response, "#board .refusal")
    assert (entries(match), fresh(match).revision) == ("", match.revision)


def test_a_move_out_of_turn_is_refused(match, bob):
    response = post_move(bob, match, "t1-f")
    assert (response.status_code, text(response, ".refusal")) == (422, "It's Ann's turn.")


@pytest.mark.parametrize("ply", [0, 5, "junk"])
def test_an_outsider_is_forbidden_and_sees_no_cards(match, eve, ply):
    response = post_move(eve, match, "t1-f", ply)
    assert response.status_code == 403
    assert cards_on(response, "t1") == entries(match) == ""


def test_an_expired_login_leads_to_the_login_page_and_back(match, client):
    table = match.get_absolute_url()
    headers = HTMX | {"HX-Current-URL": f"http://testserver{table}"}
    response = client.post(url("move", match), {"move": "t1-f", "ply": 0}, headers=headers)
    assert (response.status_code, response.content) == (403, b"")
    assert response["HX-Redirect"] == f"/accounts/login/?next={table}"


def test_a_plain_form_redirects_and_shows_a_refusal(match, ann):
    response = client_of(ann).post(url("move", match), {"move": "draw", "ply": 0}, follow=True)
    assert response.redirect_chain == [(match.get_absolute_url(), 302)]
    assert text(response, "#toasts") == "The A♥ must go to the aces before you turn a card."


def test_there_are_no_moves_before_or_after_a_match(match, ann):
    assert "Nobody has joined" in text(post_move(ann, invite(ann), "t1-f"), ".refusal")
    endings.resign(match.pk, ann)
    assert text(post_move(ann, match, "t1-f"), ".refusal") == "The match is over."


def test_an_unknown_match_is_not_found(ann):
    assert client_of(ann).post(f"/matches/{'a' * 14}/move/", {"ply": 0}).status_code == 404


def test_of_simultaneous_moves_one_is_made(transactional_db, match, ann):
    make(match, "t1-f")
    clients = [client_of(ann) for _ in range(6)]
    together = threading.Barrier(len(clients))

    def draw(client):
        together.wait()
        try:
            return client.post(url("move", match), {"move": "draw", "ply": 1}, headers=HTMX)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(clients)) as pool:
        statuses = sorted(response.status_code for response in pool.map(draw, clients))
    assert statuses == [200, 409, 409, 409, 409, 409]
    assert entries(match) == "t1-f draw"


def test_the_history_cannot_be_rewritten(match):
    entry = make(match, "t1-f").moves.get()
    entry.text = "draw"
    with pytest.raises(IntegrityError), transaction.atomic():
        entry.save()
    entry.pk = None
    with pytest.raises(IntegrityError), transaction.atomic():
        entry.save()


def test_a_flood_of_moves_is_refused_at_a_stated_limit(match, ann, monkeypatch, time_machine):
    time_machine.move_to(match.created_at, tick=False)
    monkeypatch.setattr(play, "MOVES", Rate("%d move", "%d moves", 1, "minute"))
    post_move(ann, match, "t1-f")
    response = post_move(ann, match, "draw")
    assert response.status_code == 429
    assert "1 move each minute" in text(response, ".refusal")


@pytest.mark.parametrize("vector", vectors.SOLITAIRE[7:9], ids=lambda vector: vector["name"])
def test_a_blocked_match_ends_as_the_rules_say(ann, bob, vector):
    match = make(begin(ann, bob, vector), vector["moves"])
    results = {"draw": ["drawn", "drawn"], "p1": ["won", "lost"]}[vector["result"]]
    assert (match.status, match.ending) == (Match.Status.OVER, "blocked")
    assert [seat.result for seat in fresh(match).seating] == results


def test_an_ordinary_move_takes_at_most_eight_queries(ann, bob):
    client = client_of(ann)
    games = [
        (begin(ann, bob, days_a_turn=3), vectors.EXAMPLE),
        (klondike(ann), vectors.KLONDIKE_WIN),
    ]
    for match, vector in games:
        for ply, move in enumerate(opening(vector, 7)):
            with CaptureQueriesContext(connection) as queries:
                response = client.post(url("move", match), {"move": move, "ply": ply}, headers=HTMX)
            assert response.status_code == 200
            assert len([query for query in queries if "SAVEPOINT" not in query["sql"]]) <= 8


def test_plays_can_be_undone_back_to_the_draw_and_no_further(match, ann):
    make(match, "t1-f draw h-t2 undo h-t1 undo")
    response = post_move(ann, match, "undo")
    assert (response.status_code, cards_on(response, "h")) == (422, "QS")


def test_the_opponents_turn_cannot_be_undone(match, ann, bob):
    make(match, opening(vectors.EXAMPLE, 7))
    assert [post_move(player, match, "undo").status_code for player in (ann, bob)] == [422, 422]


def test_undo_is_limited_to_twenty_times_a_turn(match, ann, bob):
    make(match, "t1-f undo " * 20 + "t1-f")
    assert "20 times a turn" in text(post_move(ann, match, "undo"), ".refusal")
    make(match, opening(vectors.EXAMPLE, 9)[1:])
    assert post_move(bob, match, "undo").status_code == 200


def test_a_typed_name_is_never_mistaken_for_our_word_that_it_spells(match):
    """Lines of the log are cached, and a `Message` is equal to its English."""
    move = make(match, "t1-f").moves.get()
    mover = match.seat_to_move
    mover.typed_name = "You"
    assert not isinstance(log_line(match, None, move, 1).who, Message)
    assert isinstance(log_line(match, mover, move, 1).who, Message)
