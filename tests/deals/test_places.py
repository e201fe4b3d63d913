"""Everyone sees one table for a daily deal or a race, and their own true place in it."""

import pytest
from django.test import Client
from django.utils import timezone

from games.deals.actions import daily, events, races
from games.matches.actions import coaching, endings, play, rematches
from games.matches.actions.changes import Refused, changing
from games.matches.queries import scores
from games.models import Event, Match
from games.players.actions import accounts, blocks
from games.rules import EDITIONS, GAMES
from games.rules.klondike.rules import DoubleKlondike
from tests import vectors
from tests.accounts.test_guests import LOGIN
from tests.deals.test_events import standings, todays
from tests.helpers import (
    HTMX,
    KLONDIKE,
    client_of,
    fresh,
    html,
    klondike,
    make,
    set_position,
    text,
    url,
)
from tests.rules import drawn

ONE_CARD = "t1-t4 t5-t1 t5-f"


@pytest.fixture
def race(clock, ann, bob, eve):
    race = races.start_race(ann, [bob, eve], 3, {})
    Event.objects.update(deck=vectors.KLONDIKE_WIN["deck"], salt="salt")
    return race


def attempt(event, player, moves):
    return endings.resign(make(events.enter(event.pk, player), moves).pk, player)


def inbox(user):
    return text(client_of(user).get("/inbox/"), "main")


def as_good_as_won(match):
    last_card = drawn.klondike("KH", foundations="KC KC KD KD KS KS KH QH")
    return set_position(make(match, "draw"), last_card)


def test_a_race_closes_when_all_have_finished_and_everyone_is_told_their_place(
    race, clock, ann, bob, eve
):
    assert "invited to a race at Double Klondike, by Ann" in inbox(bob)
    his = attempt(race, bob, ONE_CARD)
    attempt(race, ann, "draw")
    clock.wait(seconds=5)
    assert text(client_of(bob).get("/"), "#your-games .tag") == "1st so far"

    attempt(race, eve, "draw draw")
    clock.wait(seconds=5)
    assert text(client_of(bob).get("/"), "#your-games .tag") == "1st place"
    assert text(client_of(ann).get("/players/Ann/"), ".rows .tag") == "2nd place"
    assert "1st place." in text(client_of(bob).get(his.get_absolute_url()), ".verdict")
    assert "Ann's race has closed. You won!" in inbox(bob)
    assert "Ann's race has closed. Bob won. You came 3rd." in inbox(eve)
    assert "invited" not in inbox(eve)


def test_a_notice_of_a_race_keeps_no_name_of_a_closed_account(race, ann, bob):
    accounts.close(ann)
    assert "Ann" not in inbox(bob)


def test_a_race_can_be_declined_or_left_and_then_waits_for_nobody(race, clock, ann, bob, eve):
    attempt(race, ann, "draw")
    his = make(events.enter(race.pk, bob), ONE_CARD)
    for player, words in ((eve, "Decline this race"), (bob, "Leave this race")):
        page = html(client_of(player).get(race.get_absolute_url()))
        client_of(player).post(page.find("a", string=words)["href"])
        assert client_of(player).post(race.get_absolute_url()).status_code == 403
    clock.wait(seconds=5)
    assert (fresh(his).is_over, "race" in inbox(eve)) == (True, False)
    assert standings(client_of(ann), race) == ["1 Ann 0 1 Replay"]


def test_a_block_ends_an_invitation_to_a_race_but_not_an_attempt(race, ann, bob, eve):
    make(events.enter(race.pk, eve), "draw")
    for player in (bob, eve):
        blocks.block(player, ann)
    assert "race" not in text(client_of(bob).get("/"), "#your-games")
    assert standings(client_of(ann), race) == ["1 Eve 0 1 Playing", "– Ann Not begun"]


def test_an_attempt_without_a_move_or_a_void_one_has_no_place_for_anybody(clock, ann, bob, eve):
    event = todays()
    make(events.enter(event.pk, eve), "draw")
    events.enter(event.pk, ann)
    with changing(make(events.enter(event.pk, bob), ONE_CARD).pk) as match:
        endings.void(match)
    for client in (Client(), *map(client_of, (ann, bob, eve))):
        assert standings(client, event) == ["1 Eve 0 1 Playing"]
    assert "once you have made a move" in text(client_of(ann).get("/daily/"), "#unplaced")
    assert "A moderator decided" in text(client_of(bob).get("/daily/"), "#unplaced")


def test_somebody_far_down_sees_their_own_place_too(clock, ann, bob, eve, monkeypatch):
    monkeypatch.setattr("games.deals.queries.standings.STANDINGS_SHOWN", 1)
    event = todays()
    for player, moves in ((ann, "draw"), (bob, "draw draw"), (eve, "draw draw draw")):
        attempt(event, player, moves)
    assert standings(client_of(eve), event) == ["1 Ann 0 1 Done", "3 Eve 0 3 Done"]


def guests_attempt(client, moves):
    match = Match.objects.get(pk=client.post("/daily/").url.split("/")[2])
    return make(match, moves)


def test_logging_in_before_a_move_keeps_a_place_and_after_one_says_why_not(clock, ann, bob):
    event, hers, his = todays(), Client(), Client()
    untouched = guests_attempt(hers, "")
    guests_attempt(his, ONE_CARD)
    hers.post("/accounts/login/", LOGIN)
    his.post("/accounts/login/", LOGIN | {"login": "Bob"})
    make(untouched, "draw")
    assert standings(his, event) == ["1 Ann 0 1 Playing"]
    assert "began this deal as a guest" in text(his.get("/daily/"), "#unplaced")


@pytest.mark.parametrize(
    ("own_moves", "guests_moves", "guests_stands"),
    [("draw", "draw", False), ("draw", "", False), ("", "", False), ("", "draw", True)],
)
def test_logging_in_never_leaves_two_attempts(
    clock, client, ann, own_moves, guests_moves, guests_stands
):
    event = todays()
    own, guests = make(events.enter(event.pk, ann), own_moves), guests_attempt(client, guests_moves)
    client.post("/accounts/login/", LOGIN)
    kept, spare = (guests, own) if guests_stands else (own, guests)
    assert events.enter(event.pk, ann) == kept
    assert "one attempt each" in text(client.get(spare.get_absolute_url()), ".verdict")
    endings.resign(make(kept, "draw").pk, ann)
    assert scores.solo_statistics(ann, KLONDIKE).played == 1


def test_nothing_raises_a_score_after_closing_time(clock, ann):
    event = todays()
    match = make(events.enter(event.pk, ann), "t1-t4 t5-t1")
    clock.traveller.move_to(event.closes_at)
    with pytest.raises(Refused, match="Time has run out"):
        play.set_aids(match.pk, ann, [aid.key for aid in match.rules.aids(match.options)])
    assert fresh(match).score == 0


@pytest.mark.parametrize("leave", [endings.resign, rematches.restart])
def test_leaving_a_game_that_is_as_good_as_won_wins_it(ann, leave):
    match = as_good_as_won(klondike(ann))
    assert "will count as a win" in text(client_of(ann).get(url("resign", match)))
    leave(match.pk, ann)
    assert (fresh(match).winner, fresh(match).score) == (0, 104)


def test_the_days_end_wins_a_game_that_is_as_good_as_won(clock, ann):
    match = as_good_as_won(events.enter(todays().pk, ann))
    clock.wait(days=1)
    assert (fresh(match).winner, fresh(match).score) == (0, 104)


def test_help_or_a_restart_follows_a_deal_into_the_next_attempt(ann, bob):
    def win(match):
        match = as_good_as_won(match)
        return play.finish(match.pk, match.seating[0].user, match.ply)

    win(rematches.restart(endings.resign(make(klondike(ann), "draw").pk, ann).pk, ann))
    win(coaching.ask_for_hint(klondike(bob).pk, bob, 0))
    win(klondike(bob))
    for player, wins in ((ann, 1), (bob, 2)):
        statistics = scores.solo_statistics(player, KLONDIKE)
        assert (statistics.wins.count, statistics.unaided.count) == (wins, 0)


def test_an_event_and_its_matches_keep_their_version_of_the_rules(race, bob, monkeypatch):
    class Corrected(DoubleKlondike):
        version, options = 2, ()

        def aids(self, options):
            return ()

    monkeypatch.setitem(GAMES, KLONDIKE, Corrected())
    monkeypatch.setitem(EDITIONS, (KLONDIKE, 2), GAMES[KLONDIKE])
    match = events.enter(race.pk, bob)
    assert (match.rules_version, daily.deal_of(timezone.now().date()).rules_version) == (1, 2)
    page = client_of(bob).get(match.get_absolute_url())
    assert html(page).select(".terms li")
    assert "Play safe cards" in text(page, "#aids")


def test_a_record_helps_with_that_deal_but_a_restart_before_any_move_does_not(ann, bob):
    read = endings.resign(make(klondike(ann), "draw").pk, ann)
    client_of(ann).get(url("record", read))
    for player, match in ((ann, klondike(ann)), (bob, rematches.restart(klondike(bob).pk, bob))):
        endings.resign(as_good_as_won(match).pk, player)
    counts = [scores.solo_statistics(each, KLONDIKE).unaided.count for each in (ann, bob)]
    assert counts == [0, 1]


def test_open_pages_follow_a_race_that_was_left_or_has_closed(race, clock, ann, bob, eve):
    hers, his = attempt(race, ann, "draw"), attempt(race, bob, "draw")
    stamp = html(client_of(ann).get(url("board", hers))).select_one("#board")["data-stamp"]
    for player in (bob, bob, eve):
        assert client_of(player).post(url("leave_race", race)).url == "/"
    assert client_of(bob).get(race.get_absolute_url(), headers=HTMX)["HX-Redirect"] == "/"
    assert "tandings" not in text(client_of(bob).get(his.get_absolute_url()))
    clock.wait(seconds=5)
    assert "1st place." in text(client_of(ann).get(url("board", hers), {"unless": stamp}), "#board")
