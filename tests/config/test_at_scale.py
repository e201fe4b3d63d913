"""PostgreSQL, Redis and nginx, set up as docs/running.md says."""

from contextlib import suppress

import pytest
from django.conf import settings
from django.core.management import call_command
from websockets.exceptions import ConnectionClosed

from tests import helpers
from tests.faults.play import ply_of, script
from tests.servers import Server, Worker, free_port, run, url_of_test_database
from tests.services import Nginx, Postgres
from tests.vectors import EXAMPLE, KLONDIKE_WIN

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
