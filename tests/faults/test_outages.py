import os
import signal
import sys
from contextlib import suppress
from functools import partial

import psycopg
import pytest
from django.db import transaction
from redis import Redis
from websockets.exceptions import WebSocketException

from games.models import Match
from tests import helpers
from tests.faults.play import at_once, ply_of
from tests.servers import Server, command_after, run, until
from tests.services import PgBouncer, Postgres

pytestmark = pytest.mark.slow


def assert_try_again(response):
    assert response.status_code == 503
    assert "try again" in response.text
    assert "Retry-After" in response.headers


def test_play_goes_on_without_redis_but_logging_in_waits(redis, serve, visitor, player, ann):
    servers = [serve(REDIS_URL=redis.url) for _ in range(2)]
    game = helpers.klondike(ann)
    laptop, phone = (visitor(server, ann) for server in servers)
    socket, newcomer = phone.socket(), visitor(servers[0])
    newcomer.sign_up("Bob")
    assert laptop.move(game.pk, "draw", 0).status_code == 200
    socket.hear(ply=1)

    redis.kill()
    assert laptop.move(game.pk, "draw", 1).status_code == 200
    assert ply_of(phone.board(game.pk)) == 2
    assert phone.get("/").status_code == 200
    assert_try_again(visitor(servers[0]).log_in("Bob"))
    with pytest.raises(WebSocketException):
        laptop.socket()

    redis.start()
    assert visitor(servers[0]).log_in("Bob").is_redirect
    with Redis.from_url(redis.url) as client:
        until(lambda: client.pubsub_channels(f"*user.{ann.pk}"))
    new_socket = laptop.socket()
    assert laptop.move(game.pk, "draw", 2).status_code == 200
    assert socket.hear(ply=3) == new_socket.hear(ply=3)
    assert not any(server.bugs for server in servers)


def test_the_site_waits_out_a_restart_of_postgresql(on_sqlite, running, visitor):
    postgres = running(Postgres())
    server = running(Server(DATABASE_URL=postgres.url))
    browser = visitor(server)
    browser.sign_up("Ann")
    game, socket = browser.start_klondike(), browser.socket()
    assert browser.move(game, "draw", 0).status_code == 200

    postgres.stop()
    assert_try_again(browser.move(game, "draw", 1))
    assert server.get("/healthz").status_code == 503
    crowd = [partial(server.get, "/lobby/", headers={"Cookie": f"n={n}"}) for n in range(20)]
    *answers, manifest = at_once(*crowd, partial(server.get, "/manifest.webmanifest"))
    for answer in answers:
        assert_try_again(answer)
    assert manifest.status_code == 200  # 20 waits of 5 seconds each would have crowded it out

    postgres.start()
    answer = until(lambda: (sent := browser.move(game, "draw", 1)).status_code != 503 and sent)
    assert (answer.status_code, ply_of(answer)) == (200, 2)
    socket.hear(ply=2)
    assert "Matches checked: 1." in run("verify", DATABASE_URL=postgres.url).stdout
    assert server.bugs == []


def test_a_postgresql_that_hangs_is_given_up_on(on_sqlite, running, visitor):
    postgres = running(Postgres())
    hasty = command_after("from config.database.postgresql import timeouts; timeouts.SECONDS = 2")
    server = running(Server(command=hasty, DATABASE_URL=postgres.url))
    browser = visitor(server)
    browser.sign_up("Ann")
    game = browser.start_klondike()
    with psycopg.connect(postgres.url) as own:
        backends = "SELECT pid FROM pg_stat_activity WHERE pid != pg_backend_pid()"
        frozen = [postgres.process.pid, *(pid for (pid,) in own.execute(backends))]
    try:
        for pid in frozen:
            os.kill(pid, signal.SIGSTOP)
        assert_try_again(browser.move(game, "draw", 0))
        assert "The database does not answer." in server.get("/healthz").text
        assert server.stop() == 0
    finally:
        for pid in frozen:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGCONT)


def test_a_locked_database_says_try_again_and_can_still_be_read(serve, visitor, ann):
    game, server = helpers.klondike(ann), serve()
    browser = visitor(server, ann)
    with transaction.atomic():
        Match.objects.select_for_update().get(pk=game.pk)
        assert_try_again(browser.move(game.pk, "draw", 0))
        assert ply_of(browser.board(game.pk)) == 0
    assert browser.move(game.pk, "draw", 0).status_code == 200
    assert helpers.entries(game) == "draw"
    assert server.bugs == []


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process.")
def test_a_full_disk_says_try_again_and_leaves_nothing_half_written(on_sqlite, serve, visitor, ann):
    import resource

    game, server = helpers.klondike(ann), serve()
    browser = visitor(server, ann)
    assert browser.move(game.pk, "draw", 0).status_code == 200

    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    assert_try_again(browser.move(game.pk, "draw", 1))
    assert (helpers.entries(game), helpers.fresh(game).ply) == ("draw", 1)
    health = server.get("/healthz")
    assert (health.status_code, "The disk cannot be written to" in health.text) == (503, True)

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
    assert browser.move(game.pk, "draw", 1).status_code == 200
    assert helpers.entries(game) == "draw draw"
    until(lambda: server.get("/healthz").status_code == 200)


def test_a_web_process_without_jobs_is_healthy_though_no_worker_runs(redis, serve):
    assert serve(REDIS_URL=redis.url, JOBS="off").get("/healthz").text == "ok"


def test_the_site_runs_through_pgbouncer(on_sqlite, running, visitor):
    pooler = running(PgBouncer(running(Postgres())))
    browser = visitor(running(Server(DATABASE_URL=pooler.url)))
    browser.sign_up("Ann")
    game = browser.start_klondike()
    with psycopg.connect(pooler.url) as locking:
        locking.execute("SELECT 1 FROM games_match FOR UPDATE")
        assert_try_again(browser.move(game, "draw", 0))  # so the limit on waiting holds there too
    assert browser.move(game, "draw", 0).status_code == 200
