"""Nobody loses by an outage, or by the machine's clock being set wrong and put right."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import jobs
from games.deals.actions import races
from games.models import Event
from games.players.actions import holidays
from tests import vectors
from tests.helpers import KLONDIKE, begin, entries, fresh, invite, make, opening
from tests.matches.test_clocks import time_left


def test_a_clock_set_ahead_and_put_right_leaves_outages_credited(clock, ann, bob):
    match = make(begin(ann, bob, days_a_turn=3, rated=True), opening(vectors.EXAMPLE, 14))
    clock.wait(days=2)
    clock.outage(days=30)
    assert time_left(match) == timedelta(days=1)
    clock.outage(days=-30)
    left = time_left(match)
    assert timedelta(days=1) <= left <= timedelta(days=3)
    clock.outage(days=5)
    assert (fresh(match).is_playing, time_left(match)) == (True, left)
    clock.wait(days=3)
    assert fresh(match).ending == "timeout"


def test_a_turn_that_began_while_the_clock_was_ahead_is_a_whole_turn(clock, ann, bob):
    clock.outage(days=30)
    match = begin(ann, bob, days_a_turn=3)
    clock.outage(days=-30)
    assert time_left(match) == timedelta(days=3)


def test_the_computer_plays_on_when_the_clock_is_set_back(clock, ann):
    match = invite(ann, kind="computer", level="hard", seat=1)
    clock.wait(seconds=1)
    clock.outage(hours=-1)
    clock.wait(seconds=1)
    assert entries(match).startswith("t1-f draw")


def test_a_holiday_taken_while_the_clock_was_ahead_keeps_its_length(clock, ann, bob):
    match = make(begin(ann, bob, days_a_turn=3), "t1-f")
    clock.outage(days=30)
    holidays.start(ann, 5)
    clock.outage(days=-30)
    ann.refresh_from_db()
    assert ann.holiday_until - timezone.now() == timedelta(days=5)
    assert time_left(match) == timedelta(days=8)


def test_a_race_that_would_close_during_an_outage_gets_that_time_back(clock, ann, bob):
    race = races.start_race(ann, [bob], 1, {})
    clock.wait(hours=20)
    clock.outage(days=2)
    race = Event.objects.get(pk=race.pk)
    assert (race.closed, race.closes_at - timezone.now()) == (False, timedelta(hours=4))
    clock.wait(hours=4)
    assert Event.objects.get(pk=race.pk).closed


@pytest.mark.parametrize("jump", [30, -30])
def test_a_holiday_outlasts_a_clock_that_was_wrong_for_a_moment(clock, ann, bob, jump):
    match = begin(ann, bob, days_a_turn=3)
    holidays.start(bob, 14)
    clock.wait(days=1)
    clock.outage(days=jump)
    clock.outage(days=-jump)
    assert time_left(make(match, opening(vectors.EXAMPLE, 7))) == timedelta(days=13 + 3)


def test_a_clock_set_a_year_ahead_forgets_no_guest(clock, client):
    table = client.post("/matches/new/", {"game": KLONDIKE}).url
    clock.traveller.shift(timedelta(days=400))
    jobs.tidy_up()  # which may come before the first beat
    clock.outage(seconds=1)
    jobs.tidy_up()
    clock.outage(days=-400)
    assert client.get(table).status_code == 200
