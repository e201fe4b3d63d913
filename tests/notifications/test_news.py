"""People are told what they were promised, in time, and once."""

from datetime import timedelta

import pytest
from django.core import mail

from games.matches.actions import clocks, coaching, endings, rematches, start
from games.players.actions import holidays
from tests import vectors
from tests.helpers import (
    HTMX,
    begin,
    client_of,
    fresh,
    html,
    invite,
    klondike,
    make,
    opening,
    text,
    url,
)
from tests.matches.test_clocks import sent, time_left

FREE = {"plays": "free", "loading": "off"}


def rematch_button(player, match):
    return text(client_of(player).get(url("board", match)), ".verdict .primary")


def test_a_turn_that_the_digest_would_reach_too_late_is_mailed_at_once(clock, addresses, ann, bob):
    ann.mail = "daily"
    ann.save()
    clock.wait(hours=20, minutes=9)  # 08:09
    begin(ann, bob, days_a_turn=1)
    begin(ann, bob, days_a_turn=3)
    clock.wait(minutes=5)
    assert sent() == [("ann", "It's your turn against Bob")]


def test_a_new_reminder_follows_a_holiday(clock, addresses, ann, bob):
    begin(ann, bob, days_a_turn=1)
    for hours in (20, 0.1):
        clock.wait(hours=hours)
    sent()
    holidays.start(ann, 10)
    assert "running out" not in text(client_of(ann).get("/inbox/"))
    for days in (9, 1, 0.01):
        clock.wait(days=days)
    assert sent() == [("ann", "Your time against Bob is running out")]


def test_a_holiday_that_is_ended_at_once_costs_nothing_but_short_ones_add_up(clock, ann):
    left = []
    for minutes in (1, 600, 600, 600):
        holidays.start(ann, 5)
        clock.wait(minutes=minutes)
        holidays.end(ann)
        left.append(holidays.holiday_days_left(ann))
    assert left == [30, 29, 29, 28]


def test_a_host_is_told_when_somebody_joins_and_starts(clock, addresses, ann, bob):
    start.accept(invite(ann, kind="lobby", seat=1).pk, bob)
    clock.wait(minutes=5)
    assert ("ann", "Bob has joined your match, and plays first") in sent()


def test_a_double_tap_gives_one_day_and_the_receiver_is_told(clock, ann, bob):
    match = begin(ann, bob, days_a_turn=1)
    for _ in range(2):
        client_of(bob).post(url("more_time", match), headers=HTMX)
    assert time_left(match) == timedelta(days=2)
    told = text(client_of(ann).get("/inbox/"))
    assert (told.count("Bob has given you a day more"), told.count("your turn")) == (1, 1)
    clock.wait(days=1)
    assert time_left(clocks.give_more_time(match.pk, bob)) == timedelta(days=2)


@pytest.mark.parametrize("how", ["opened", "in view", "fetched out of sight"])
def test_news_that_has_been_seen_is_neither_counted_nor_mailed(clock, addresses, ann, bob, how):
    declined = invite(ann, kind="player", invited=bob)
    start.decline(declined.pk, bob)
    for match in (declined, endings.resign(begin(ann, bob).pk, bob)):
        if how == "in view":
            client_of(ann).post(url("presence", match), {"here": "yes", "ply": 0})
        else:
            client_of(ann).get(match.get_absolute_url(), headers={} if how == "opened" else HTMX)
    clock.wait(minutes=5)
    unseen = how == "fetched out of sight"
    assert ("Inbox 2" in text(client_of(ann).get("/"), "#alerts")) == unseen
    assert len(mail.outbox) == 2 * unseen


def test_an_open_table_learns_that_a_rematch_was_cancelled(match, ann, bob):
    offer = rematches.rematch(endings.resign(match.pk, ann).pk, ann)
    assert [rematch_button(each, match) for each in (ann, bob)] == [
        "Rematch offered",
        "Accept the rematch",
    ]
    stamp = html(client_of(bob).get(url("board", match))).select_one("#board")["data-stamp"]
    start.withdraw(offer.pk, ann)
    board = client_of(bob).get(url("board", match), {"unless": stamp})
    assert text(board, ".verdict .primary") == "Rematch"


def test_a_rematch_of_an_older_match_is_a_new_one_and_keeps_both_coaches(match, ann, bob):
    coaching.set_coach(match.pk, bob, ["1"])
    latest = match
    for _ in range(3):
        endings.resign(latest.pk, ann)
        assert rematches.rematch(match.pk, ann).is_waiting
        latest = rematches.rematch(match.pk, bob)
        assert {seat.name: seat.coached for seat in latest.seating} == {"Ann": False, "Bob": True}
    assert latest.is_playing


def test_on_one_device_a_rematch_keeps_the_coach_with_the_same_player(ann):
    match = invite(ann, kind="device", names=("Mum", "Tom"))
    coaching.set_coach(match.pk, ann, ["1"])
    again = fresh(rematches.rematch(endings.resign(match.pk, ann).pk, ann))
    assert [(seat.name, seat.coached) for seat in again.seating] == [("Tom", True), ("Mum", False)]


def test_the_address_of_a_waiting_lobby_match_leads_to_its_invitation(client, ann, bob):
    posted, by_link = invite(ann, kind="lobby", public=True), invite(ann, public=True)
    for visitor in (client, client_of(bob)):
        assert visitor.get(posted.get_absolute_url()).url == posted.get_invitation_url()
    assert "has not begun" in text(client_of(bob).get(by_link.get_absolute_url()))


@pytest.mark.parametrize("name", ["resign", "restart"])
def test_a_promise_that_a_game_will_not_count_is_kept_or_asked_again(ann, name):
    match, hers = klondike(ann), client_of(ann)
    asked = hers.get(url(name, match))
    assert "won't count" in text(asked)
    make(match, "draw")
    answer = {"ply": html(asked).select_one("[name=ply]")["value"]}
    assert "will count as lost" in text(hers.post(url(name, match), answer, follow=True))
    assert fresh(match).is_playing


@pytest.mark.parametrize(("loading", "said"), [("down", False), ("both", True)])
def test_the_review_says_that_kings_can_be_loaded_when_they_can(ann, bob, loading, said):
    match = endings.resign(begin(ann, bob, options=FREE | {"loading": loading}).pk, ann)
    assert ("opponent's queen" in text(client_of(ann).get(url("review", match)))) == said


def test_both_players_are_warned_before_a_free_match_is_blocked(ann, bob):
    vector = vectors.named("one card played, then blocked")
    match = make(begin(ann, bob, vector), opening(vector, -20))
    assert not html(client_of(ann).get(url("board", match))).select(".warning")
    for moves, words in ((slice(-20, -6), "ends in 3 turns"), (slice(-6, -1), "with this turn")):
        make(match, opening(vector)[moves])
        for player in (ann, bob):
            assert words in text(client_of(player).get(url("board", match)), ".warning")
