"""No match of a season is dealt twice, or lost."""

from collections import Counter
from functools import partial

import pytest
from django.core.management import call_command

from games.clubs.actions import clubs, season_progress
from games.matches.actions import endings
from games.models import Season
from games.players.actions import accounts
from tests.clubs.helpers import club_of, people, players_of, playing, season_of
from tests.faults.play import at_once
from tests.servers import Worker, command_after, run, until, url_of_test_database

pytestmark = pytest.mark.slow

DIES_WHILE_DEALING = command_after("""
    import os, signal
    from games.matches.actions import start

    def between(*arguments, deal=start.between):
        deal(*arguments)
        os.kill(os.getpid(), signal.SIGKILL)

    start.between = between
""")


def resign_all(season):
    for match in playing(season):
        endings.resign(match.pk, players_of(match)[0])


def test_a_worker_that_is_killed_while_dealing_leaves_no_match_behind(redis, serve):
    season = season_of(club_of(*people(8)))
    resign_all(season)
    env = {"DATABASE_URL": url_of_test_database(), "REDIS_URL": redis.url}
    assert run("work", command=DIES_WHILE_DEALING, **env).returncode == -9
    assert season.matches.count() == 12

    serve(Worker, REDIS_URL=redis.url)  # which takes over when the dead one's time is up
    until(lambda: season.matches.count() > 12)
    assert season.matches.count() == season.fixtures.exclude(match=None).count() == 24
    call_command("verify")


def test_two_workers_deal_each_match_once_while_players_resign_and_leave(redis, serve):
    users = people(8)
    club = club_of(*users)
    season = season_of(club, times_round=2)
    workers = [serve(Worker, REDIS_URL=redis.url) for _ in range(2)]
    departures = [partial(clubs.leave, club, users[0]), partial(accounts.close, users[1])]
    while not Season.objects.get().ended_at:
        leaving, departures = departures[:1], departures[1:]
        staying = [match for match in playing(season) if not {*players_of(match)} & {*users[:2]}]
        resigning = [partial(endings.resign, each.pk, players_of(each)[0]) for each in staying]
        at_once(*resigning, *leaving, *[partial(season_progress.attend, season)] * 2)

    assert season.matches.count() == season.fixtures.exclude(match=None).count() >= 30
    told = Counter(season.notices.values_list("kind", flat=True))
    assert told == {"champion": 6, "out": 2 * 6}
    assert not any(worker.bugs for worker in workers)
    call_command("verify")
