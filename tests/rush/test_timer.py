"""Time ends a race in which nobody plays, and the computer plays in its own time."""

from datetime import timedelta

import pytest
from django.core.management import call_command

from games.jobs import attend_to_rushes
from games.matches.actions import endings
from games.rush.actions import room, timer
from tests.helpers import client_of, entries, fresh, html, url
from tests.rush.helpers import ONE_ACE, begun, open_room, race, run


@pytest.fixture
def rush(ann, bob, seconds):
    return race(ann, bob, deck=ONE_ACE)


def time_left(match, user):
    board = html(client_of(user).get(url("board", match))).select_one("#board")
    return float(board["data-time-left"])


def test_a_minute_without_a_useful_move_makes_everybody_rest(rush, ann, seconds):
    seconds(50)
    run(rush, "1:t1-f")
    seconds(50)
    run(rush, "1:draw 2:draw")
    assert time_left(rush, ann) == 10
    seconds(9)
    assert fresh(rush).is_playing
    seconds(1)
    assert (fresh(rush).ending, fresh(rush).winner) == ("blocked", 0)
    assert [move.text for move in rush.moves.filter(automatic=True)] == ["1:rest", "2:rest"]


@pytest.mark.parametrize(("waited", "left"), [(10, 20), (40, 5), (58, 2)])
def test_the_last_one_playing_has_half_as_long_but_always_sees_it_coming(
    rush, ann, seconds, waited, left
):
    seconds(waited)
    run(rush, "2:rest")
    assert time_left(rush, ann) == left


def test_a_card_founded_brings_the_whole_minute_back(rush, ann, seconds):
    run(rush, "2:rest")
    seconds(20)
    run(rush, "1:t1-f")
    assert time_left(rush, ann) == 60


@pytest.mark.parametrize("down", [4, 45, 7200])
def test_an_outage_of_any_length_pauses_the_timer(rush, ann, clock, seconds, down):
    seconds(40)
    clock.traveller.shift(timedelta(seconds=down))
    attend_to_rushes()  # A worker may be back, or never have gone, before any page is served.
    timer.beat()
    assert time_left(rush, ann) == 20 + timer.TIME_TO_RECONNECT.seconds
    seconds(25)
    assert fresh(rush).is_over


def test_a_system_clock_that_goes_back_takes_the_timer_with_it(rush, ann, clock, seconds):
    seconds(40)
    clock.traveller.shift(timedelta(hours=-3))
    seconds(26)
    assert fresh(rush).is_over


def test_an_outage_in_the_countdown_begins_it_again(ann, clock, seconds):
    match = open_room(ann, kind="computer", level="easy", is_ready=True)
    seconds(1)
    clock.traveller.shift(timedelta(seconds=20))
    seconds(2)
    assert fresh(match).is_waiting
    seconds(1)
    assert fresh(match).is_playing


def test_each_level_of_the_computer_is_quicker_than_the_last(ann, seconds):
    match = open_room(ann, 4)
    for level in ("easy", "medium", "hard"):
        room.add_computer(match.pk, ann, level)
    begun(match)
    seconds(40)
    made = [match.moves.filter(seat=seat).count() for seat in fresh(match).seating]
    assert made[0] == 0
    assert 3 < made[1] < made[2] < made[3] < 45


def test_computers_that_are_left_alone_play_the_match_to_its_end(ann, seconds):
    match = begun(open_room(ann, 3, kind="computer", level="hard", draw="three"))
    endings.resign(match.pk, ann)
    while fresh(match).is_playing:
        seconds(10)
    assert (fresh(match).seating[0].place, entries(match).count("-f") > 0) == (3, True)
    call_command("verify", verbosity=0)
