"""A database that is lost, damaged, open to others, or swollen by an upgrade."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import call_command

from config.database import backups
from games.matches.actions import endings
from tests.config.test_backups import column
from tests.config.test_command import only_line
from tests.helpers import make, text, url
from tests.servers import Server, command_after, run, until
from tests.visitors import Visitor, with_a_real_hash

pytestmark = pytest.mark.usefixtures("on_sqlite")


def zero_a_page_of(table, path):
    (page,) = column(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


def old_database(folder, release):
    dump = Path(__file__).parents[1] / "releases" / release / "database.sql"
    with closing(sqlite3.connect(folder / "db.sqlite3")) as database:
        database.executescript(dump.read_text("utf-8"))
    return folder / "db.sqlite3"


@pytest.fixture
def site(tmp_path, transactional_db, match, bob, player):
    """A data folder with a finished match, an owner and a backup."""
    endings.resign(make(match, "t1-f draw").pk, bob)
    for user in (bob, player("Olga", is_staff=True, is_superuser=True)):
        with_a_real_hash(user)
        user.notices.create(text="An inbox with a line in it reads the table.")
    (tmp_path / "backups").mkdir()
    for name in ("db.sqlite3", "backups/daily-20200101.sqlite3"):
        call_command("backup", tmp_path / "copy")
        (tmp_path / "copy").rename(tmp_path / name)
    return {"SOLITAIRE_DATA_DIR": tmp_path}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("state", "command"),
    [
        ("cut to nothing", ["--port", 0]),
        ("missing", ["migrate"]),
        ("with no tables", ["createsuperuser"]),
        ("cut to nothing", ["verify"]),
        ("cut to nothing", ["backup"]),
        ("cut to nothing", ["changepassword", "Olga"]),
    ],
)
def test_a_lost_database_is_not_replaced_by_a_new_site(site, tmp_path, state, command):
    path, log = tmp_path / "db.sqlite3", tmp_path / "db.sqlite3-wal"
    path.unlink()
    if state == "cut to nothing":
        path.touch()
        log.write_text("the last moves")
    elif state == "with no tables":
        column(path, "PRAGMA journal_mode=WAL")
    line = only_line(run(*command, **site))
    assert ("restore NAME" in line, "to start afresh" in line) == (True, True)
    assert len(list(tmp_path.glob("backups/*"))) == 1
    assert log.exists() == (state == "cut to nothing")


@pytest.mark.slow
def test_the_restore_that_it_names_works(site, tmp_path):
    (tmp_path / "db.sqlite3").write_bytes(b"")
    assert "could not be kept" in run("restore", "daily-20200101.sqlite3", **site).stdout
    assert run("verify", **site).stdout == "Matches checked: 1. All are sound.\n"


@pytest.mark.slow
@pytest.mark.parametrize("table", ["games_notice", "games_move", "unread_notices"])
def test_verify_names_the_damage_in_a_line(site, tmp_path, table):
    zero_a_page_of(table, tmp_path / "db.sqlite3")
    done = run("verify", **site)
    named = table.replace("unread_notices", "games_notice")  # an index of it
    assert done.stdout.startswith(f"The database is damaged, in {named}: ")
    assert (done.returncode, len((done.stdout + done.stderr).splitlines())) == (1, 2)


@pytest.mark.slow
def test_a_file_that_is_no_database_gets_one_line_too(site, tmp_path):
    (tmp_path / "db.sqlite3").write_text("A letter to Gran" * 500)
    assert only_line(run("--port", 0, **site)).startswith("The database is damaged, in db.sqlite3")


@pytest.mark.slow
@pytest.mark.parametrize("table", ["games_notice", "games_move"])
def test_the_health_check_and_the_admin_show_it_until_a_restore(site, tmp_path, match, table):
    zero_a_page_of(table, tmp_path / "db.sqlite3")
    run("verify", **site)  # The log must name it even so.
    with Server(**site) as server, Visitor(server) as owner:
        health = server.get("/healthz")
        assert (health.status_code, f"damaged, in {table}" in health.text) == (503, True)
        owner.log_in("Olga")
        assert table in text(owner.get("/admin/"), "#damage")
        page = url("replay", match) if table == "games_move" else "/inbox/"
        assert owner.get(page).status_code == 503
    assert "Traceback" not in server.output
    assert f"damaged, in {table}" in server.output
    assert run("restore", "daily-20200101.sqlite3", **site).returncode == 0
    with Server(**site) as server:
        assert server.get("/healthz").text == "ok"


@pytest.mark.slow
def test_damage_that_a_page_meets_is_looked_into_at_once(site, tmp_path, match):
    with Server(**site) as server, Visitor(server) as bob:
        until(lambda: not (tmp_path / "backups/daily-20200101.sqlite3").exists())  # it has settled
        with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        zero_a_page_of("games_move", tmp_path / "db.sqlite3")
        bob.log_in("Bob")  # a write, so that no connection trusts its cache
        until(lambda: bob.get(url("replay", match)).status_code == 503)
        until(lambda: "damaged" in server.get("/healthz").text, seconds=30)


@pytest.mark.slow
@pytest.mark.parametrize("is_new", [True, False])
def test_in_an_open_folder_the_database_and_the_key_are_private(site, tmp_path, is_new):
    folder = tmp_path / "new" if is_new else tmp_path
    folder.mkdir(exist_ok=True)
    if not is_new:
        (folder / "secret-key").write_text("k" * 50)
    for path in (folder, *folder.glob("[ds]*")):
        path.chmod(0o755)
    with Server(SOLITAIRE_DATA_DIR=folder):
        for name in ("db.sqlite3", "db.sqlite3-wal", "db.sqlite3-shm", "secret-key"):
            assert (folder / name).stat().st_mode & 0o077 == 0


KILLED_MIDWAY = command_after("""
    import os
    from django.db.migrations.recorder import MigrationRecorder
    MigrationRecorder.record_applied = lambda *args: os._exit(9)
""")


@pytest.mark.slow
def test_an_upgrade_leaves_one_copy_and_no_free_pages_however_often_it_is_interrupted(tmp_path):
    path, site = old_database(tmp_path, "0.1.0"), {"SOLITAIRE_DATA_DIR": tmp_path}
    applied = "SELECT name FROM django_migrations"
    before = column(path, applied)
    (tmp_path / "backups" / f"{backups.DRAFT}before-upgrade-killed").mkdir(parents=True)
    for _ in range(2):
        assert run("migrate", command=KILLED_MIDWAY, **site).returncode == 9
    with Server(**site) as server:
        (copy,) = tmp_path.glob("backups/*before-upgrade*")
        assert str(copy) in server.output
        assert column(path, "PRAGMA freelist_count") == [0]
    assert column(copy, applied) == before != column(path, applied)
