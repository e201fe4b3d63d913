"""Races on real servers: at the same instant, across processes, and through a crash."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import httpx
import pytest
from django.core.management import call_command

from games.models import Pulse
from tests.faults.play import at_once, ply_of
from tests.helpers import entries, fresh, text
from tests.rush.helpers import ONE_ACE, race, run
from tests.servers import until

pytestmark = pytest.mark.slow


def test_two_cards_for_one_foundation_give_one_success_and_one_refusal(
    redis, serve, visitor, ann, bob
):
    servers = [serve(REDIS_URL=redis.url, JOBS="off") for _ in range(2)]
    hers, his = visitor(servers[0], ann), visitor(servers[1], bob)
    sockets = hers.socket(), his.socket()
    for _ in range(10):
        match = run(race(ann, bob, deck=ONE_ACE), "1:t1-f")
        replies = at_once(
            partial(hers.move, match.pk, "t2-f", 1), partial(his.move, match.pk, "t2-f", 0)
        )
        statuses = [reply.status_code for reply in replies]
        assert sorted(statuses) == [200, 422]
        first = statuses.index(200)
        assert text(replies[1 - first], ".refusal") == f"{(ann, bob)[first]} got there first."
        assert entries(match) == f"1:t1-f {first + 1}:t2-f"
        for socket in sockets:
            assert f"0 {first}" in socket.hear(id=match.pk)["change"]["foundations"]


def test_kills_in_a_race_lose_no_answered_move_and_no_time(serve, visitor, player):
    server, users = serve(), [player(name) for name in ("Ann", "Bob", "Cat", "Dan")]
    match, answered, is_on = race(*users), [0] * 4, True
    until(Pulse.objects.filter(pk=Pulse.QUICK).exists)  # as it does after a real countdown

    def keep_turning(seat, browser):
        while is_on:
            move = "redeal" if answered[seat] % 25 == 24 else "draw"
            with suppress(httpx.TransportError):
                reply = browser.move(match.pk, move, answered[seat])
                # A 409 one ply on is a move that was stored, though its answer was lost.
                assert reply.status_code in (200, 409, 503)
                answered[seat] = answered[seat] if reply.status_code == 503 else ply_of(reply)
            time.sleep(0.1)

    with ThreadPoolExecutor(4) as pool:
        racers = [
            pool.submit(keep_turning, n, visitor(server, user)) for n, user in enumerate(users)
        ]
        try:
            for _ in range(3):
                wanted = [count + 2 for count in answered]
                until(lambda wanted=wanted: all(map(int.__ge__, answered, wanted)))
                server.kill()
                stored = fresh(match)
                assert all(seat.ply >= answered[seat.number] for seat in stored.seating)
                time.sleep(3)
                server.start()
                until(lambda stored=stored: fresh(match).time_up_at > stored.time_up_at)
        finally:
            is_on = False
    for racer in racers:
        racer.result()
    assert [seat.ply for seat in fresh(match).seating] == answered
    call_command("verify")
    assert server.bugs == []
