"""Taps that come with a move, having waited behind the one before."""

import pytest

from games.models import Match
from tests.helpers import HTMX, client_of, daily_attempt, entries, html, make, url


def post(user, match, move, *then, seat=0):
    fields = {"move": move, "ply": match.ply, "then": then, "seat": seat}
    return client_of(user).post(url("move", match), fields, headers=HTMX)


def test_draws_and_undos_follow(ann):
    attempt = daily_attempt(ann)
    response = post(ann, attempt, "draw", ",,,draw", "s,,,", "t1,QS,1,nothing", ",,,draw")
    assert (response["Followed"], entries(attempt)) == ("2", "draw draw draw")


def test_a_tapped_card_goes_where_it_would_now(ann):
    attempt = daily_attempt(ann)
    king = attempt.position.face_up[4][0]
    response = post(ann, attempt, "t1-t4", f"t5,{king},1,")
    assert (response["Followed"], entries(attempt)) == ("1", "t1-t4 t5-t1")


@pytest.mark.parametrize(
    "tap", ["", ",,,redeal", ",,,undo", "t5,2C,1,", "w,,,", "t99,AS,1,", "t1,,,,,,,", ",,,t1-t4"]
)
def test_what_the_table_does_not_offer_stops_the_rest_quietly(ann, tap):
    attempt = daily_attempt(ann)
    response = post(ann, attempt, "draw", tap, ",,,draw")
    assert (response.status_code, response["Followed"], entries(attempt)) == (200, "0", "draw")


@pytest.mark.parametrize("kind", ["link", "device"])
def test_no_tap_follows_into_the_next_players_turn(match, ann, kind):
    if kind == "device":
        match.seats.update(user=ann)
        Match.objects.update(kind=kind)
    match = make(match, "t1-f draw h-t2")
    while "discard" not in map(str, match.rules.legal_moves(match.position)):
        match = make(match, [str(match.rules.legal_moves(match.position)[0])])
    assert post(ann, match, "discard", ",,,draw", "s,,,")["Followed"] == "0"


def test_the_stock_names_its_cards_only_once_they_have_all_been_seen(ann):
    def coming(match):
        page = html(client_of(ann).get(url("board", match)))
        return page.select_one("#pile-s")["data-coming"].split()

    attempt = make(daily_attempt(ann), "draw " * 58)
    assert coming(attempt) == ["?"]
    seen = [str(card) for card in make(attempt, "draw").position.waste]
    assert coming(make(attempt, "redeal")) == seen
