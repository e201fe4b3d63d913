"""PostgreSQL, Redis and nginx, set up as docs/running.md says."""

import subprocess
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest
from django.conf import settings
from django.core.management import call_command
from websockets.exceptions import ConnectionClosed

from common.cache import SharedCache
from tests import helpers, manual
from tests.config.test_command import only_line
from tests.faults.play import ply_of, script
from tests.servers import Server, Worker, free_port, run, url_of_test_database
from tests.services import Nginx, PgBouncer, Postgres, program
from tests.vectors import EXAMPLE, KLONDIKE_WIN
from tests.visitors import with_a_real_hash

pytestmark = pytest.mark.slow

EVERY_ROW = """
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    for row in model._base_manager.values():
        print(model._meta.label, json.dumps(row, default=str, sort_keys=True))
"""


def is_open(socket):
    with suppress(ConnectionClosed):
        socket.drain()
        return True
    return False


def test_a_match_is_played_through_nginx_on_two_web_processes(
    running, redis, serve, visitor, django_user_model
):
    ports = free_port(), free_port()
    nginx = running(Nginx(ports))
    env = {"SITE_URL": nginx.url, "REDIS_URL": redis.url, "TRUSTED_PROXIES": "127.0.0.1"}
    web = [serve(port=port, JOBS="off", **env) for port in ports]
    worker = serve(Worker, **env)

    browsers = visitor(nginx), visitor(nginx)
    for browser, name in zip(browsers, ("Ann", "Bob"), strict=True):
        browser.sign_up(name)
    match = helpers.begin(*django_user_model.objects.order_by("username"))
    assert browsers[0].get(match.get_invitation_url()).is_redirect
    sockets = [browser.socket() for browser in browsers]
    for ply, (seat, move) in enumerate(script(EXAMPLE)):
        assert browsers[seat].move(match.pk, move, ply).status_code == 200
        sockets[1 - seat].hear(id=match.pk, ply=ply + 1)
    assert helpers.fresh(match).is_over
    call_command("verify")

    # Stopping one process closes one player's socket, and the other process serves them both.
    assert web[0].stop() == 0
    assert sorted(map(is_open, sockets)) == [False, True]
    assert [browser.board(match.pk).status_code for browser in browsers] == [200, 200]
    assert not any(each.bugs for each in (*web, worker))
    logs = "".join(path.read_text() for path in nginx.folder.glob("*.log"))
    assert "/invitations/" in logs
    assert match.token not in logs + nginx.output


def test_processes_that_start_together_prepare_a_new_site_once(on_sqlite, running, redis, tmp_path):
    env = {"DATABASE_URL": running(Postgres()).url, "REDIS_URL": redis.url}
    processes = [kind(SOLITAIRE_DATA_DIR=tmp_path, **env) for kind in (Server, Server, Worker)]
    for process in processes:
        process.launch()
    try:
        for process in processes:
            process.wait_until_ready()
        assert [server.get("/").status_code for server in processes[:2]] == [200, 200]
    finally:
        for process in processes:
            process.stop()


def test_a_site_moves_from_sqlite_to_postgresql_with_every_row_intact(
    on_sqlite, transactional_db, running, visitor, match, ann, bob
):
    def rows(url):
        listing = run("shell", "-v0", "-c", f"import json{EVERY_ROW}", DATABASE_URL=url)
        assert listing.returncode == 0, listing.stderr
        return sorted(listing.stdout.splitlines())

    helpers.make(match, helpers.opening(EXAMPLE, 30))
    helpers.make(helpers.begin(ann, bob, rated=True), EXAMPLE["moves"])
    helpers.invite(bob)
    game = helpers.make(helpers.klondike(ann), [*helpers.opening(KLONDIKE_WIN, 30), "undo"])
    server = Server(DATABASE_URL=(new := running(Postgres()).url))
    browser, file = visitor(server, ann), settings.DATABASES["default"]["NAME"]

    assert run("import_sqlite", file, DATABASE_URL=new).stdout.startswith("Copied")
    assert rows(new) == rows(url_of_test_database())
    assert "Matches checked: 4." in run("verify", DATABASE_URL=new).stdout
    assert "has players already" in run("import_sqlite", file, DATABASE_URL=new).stderr

    running(server)  # she is still signed in, and new rows get new ids
    assert ply_of(browser.move(game.pk, "redo", game.ply)) == game.ply + 1
    visitor(server).sign_up("Cat")


@pytest.mark.parametrize("numbers", [("/0", "/1"), ("", "")])
def test_two_sites_on_one_redis_hear_nothing_of_each_other(
    on_sqlite, transactional_db, running, redis, visitor, match, ann, tmp_path, numbers
):
    def site(name, number):
        call_command("backup", tmp_path / name)  # so both have an Ann, with one id and one key
        env = {"DATABASE_URL": f"sqlite:///{tmp_path / name}", "REDIS_URL": redis.url + number}
        browser = visitor(running(Server(**env)))
        browser.log_in("Ann")
        return browser, browser.socket()

    with_a_real_hash(ann)
    (ours, our_socket), (theirs, their_socket) = map(site, ("ours", "theirs"), numbers)
    ours.move(match.pk, "t1-f", 0)
    our_socket.hear(id=match.pk, ply=1)
    game = theirs.start_klondike()
    assert their_socket.hear(topic="match")["id"] == game
    for _ in range(5):
        visitor(ours.site).submit("/accounts/login/", login="Ann", password="wrong")
    assert visitor(theirs.site).log_in("Ann").is_redirect


def test_clearing_a_sites_cache_leaves_the_rest_of_redis(redis):
    ours, theirs = (SharedCache(redis.url, {"KEY_PREFIX": name}) for name in ("ours", "theirs"))
    for each in (ours, theirs):
        each.set("count", 1)
    ours.clear()
    assert (ours.get("count"), theirs.get("count")) == (None, 1)


def test_a_database_of_another_owners_gets_one_line(on_sqlite, running):
    postgres = running(Postgres())
    with psycopg.connect(postgres.url, autocommit=True) as admin:
        admin.execute("CREATE USER lodger")
    refused = run("--port", 0, DATABASE_URL=postgres.url.replace("cards@", "lodger@"))
    assert "ALTER DATABASE name OWNER TO user" in only_line(refused)


def test_the_manuals_dump_and_restore_give_the_same_site(on_sqlite, running, visitor, tmp_path):
    postgres = running(Postgres())
    with psycopg.connect(postgres.url, autocommit=True) as admin:
        admin.execute("CREATE USER heir")
        admin.execute("CREATE DATABASE restored OWNER heir")
    restored = f"postgres://heir@127.0.0.1:{postgres.port}/restored"

    def follow(words, url):
        env = {"DATABASE_URL": url, "PATH": f"{Path(program('pg_dump')).parent}:/usr/bin"}
        subprocess.run(
            ["sh", "-ec", manual.commands_after(words)], cwd=tmp_path, env=env, check=True
        )

    with Server(DATABASE_URL=postgres.url) as server:
        browser = visitor(server)
        browser.sign_up("Ann")
        browser.move(game := browser.start_klondike(), "draw", 0)
        follow("no backups of PostgreSQL", postgres.url)
    follow("at a new, empty database", restored)
    running(Server(port=server.port, DATABASE_URL=restored))
    assert ply_of(browser.move(game, "draw", 1)) == 2
    assert (tmp_path / "cards.dump").stat().st_mode & 0o077 == 0


def test_all_that_a_process_may_open_fits_pgbouncers_own_pool(on_sqlite, running):
    script = (
        "from django.db import connection; from config.database import locks;"
        "held = [locks.unpooled_connection() for _ in range(2)]; connection.pool.open();"
        "held += [connection.pool.getconn() for _ in range(connection.pool.max_size)];"
        "print(len({each.execute('SELECT pg_backend_pid()').fetchone() for each in held}))"
    )
    pooler = running(PgBouncer(running(Postgres())))
    assert run("shell", "-v0", "-c", script, DATABASE_URL=pooler.url).stdout == "20\n"
