import os
import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pytest
from django.core.management import CommandError, call_command

from config import backups
from config.environment import BadSetting
from config.upkeep import daily
from tests.helpers import begin
from tests.servers import Server, run, until
from tests.visitors import Visitor

pytestmark = pytest.mark.usefixtures("on_sqlite")


def column(path, query):
    with closing(sqlite3.connect(path)) as database:
        return [value for (value,) in database.execute(query)]


def test_a_backup_is_one_private_file(transactional_db, match, tmp_path):
    call_command("backup", tmp_path / "copy")
    (copy,) = tmp_path.iterdir()
    assert copy.stat().st_mode & 0o077 == 0
    assert column(copy, "SELECT id FROM games_match") == [match.pk]


def test_a_backup_never_replaces_a_file(transactional_db, tmp_path):
    (tmp_path / "precious").write_text("precious")
    with pytest.raises(CommandError, match="exists already"):
        call_command("backup", tmp_path / "precious")
    assert (tmp_path / "precious").read_text() == "precious"


def test_a_backup_that_cannot_be_written_says_why(transactional_db, tmp_path):
    with pytest.raises(BadSetting, match="No such file or directory"):
        call_command("backup", tmp_path / "missing" / "copy")


def test_an_upgrade_backs_the_database_up_before_it_migrates(serve, settings, tmp_path):
    path, applied = tmp_path / "old.sqlite3", "SELECT DISTINCT app FROM django_migrations"
    assert run("migrate", "contenttypes", DATABASE_URL=f"sqlite:///{path}").returncode == 0
    earlier = set(settings.DATA_DIR.glob("backups/*"))
    server = serve(DATABASE_URL=f"sqlite:///{path}")
    (backup,) = set(settings.DATA_DIR.glob("backups/before-upgrade-*")) - earlier
    assert str(backup) in server.output
    assert column(backup, applied) == ["contenttypes"]
    assert "games" in column(path, applied)


@pytest.fixture
def folder(settings, tmp_path, transactional_db):
    settings.DATA_DIR = tmp_path
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_year_of_daily_backups_is_thinned_by_the_rule():
    kept = set()
    for ago in range(365, -1, -1):
        today = date(2027, 3, 18) - timedelta(days=ago)
        kept = daily.worth_keeping(kept | {today})
        assert len(kept) <= 14
        assert today - min(kept) <= timedelta(days=92)
    assert [f"{day:%d %b}" for day in sorted(kept)] == [
        *("01 Jan", "01 Feb", "22 Feb", "01 Mar", "08 Mar"),
        *(f"{day} Mar" for day in range(12, 19)),
    ]


def test_one_is_made_each_day_and_only_our_own_are_thinned(folder, match, time_machine):
    by_hand = [
        "backup-20200101-120000.sqlite3",
        "daily-20200101.sqlite3.keep",
        "daily-mine.sqlite3",
    ]
    by_hand += ["daily-20209999.sqlite3", "before-upgrade-20200101-120000.sqlite3"]
    ahead, february = (
        "daily-20990101.sqlite3",
        [f"daily-202702{n:02}.sqlite3" for n in range(1, 29)],
    )
    for name in (*by_hand, ahead, *february):
        (folder / name).write_text("precious")
    time_machine.move_to("2027-03-01 12:00+00:00")
    daily.back_up_daily()
    made = folder / "daily-20270301.sqlite3"
    assert column(made, "SELECT id FROM games_match") == [match.pk]
    thinned = [february[day - 1] for day in (1, 8, 15, 22, 23, 24, 25, 26, 27, 28)]
    assert names_in(folder) == sorted([*by_hand, ahead, *thinned, made.name])

    first = made.stat().st_ino
    daily.back_up_daily()
    assert made.stat().st_ino == first
    with pytest.raises(CommandError, match="would be thinned"):
        call_command("backup", folder / "daily-20270302.sqlite3")


def test_a_damaged_copy_is_not_kept_and_nothing_is_thinned_for_it(folder, monkeypatch, caplog):
    damaged = folder.parent / "damaged"
    call_command("backup", damaged)
    damage(damaged)
    monkeypatch.setattr(backups, "database", lambda: damaged)
    earlier = [f"daily-202001{day:02}.sqlite3" for day in range(1, 20)]
    for name in earlier:
        (folder / name).touch()
    daily.back_up_daily()
    assert names_in(folder) == earlier
    assert "The daily backup failed" in caplog.text


def test_a_backup_never_fills_the_disk_and_clears_a_dead_ones_draft(folder, monkeypatch, caplog):
    (folder / "draft-x").mkdir()
    (folder / "draft-x" / "copy").touch()
    os.utime(folder / "draft-x" / "copy", (0, 0))
    nearly_full = shutil.disk_usage(folder)._replace(free=backups.database().stat().st_size + 1)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: nearly_full)
    daily.back_up_daily()
    assert names_in(folder) == []
    assert "too full" in caplog.text


def damage(path):
    """It still opens."""
    with path.open("r+b") as file:
        file.seek(-20 * 4096, os.SEEK_END)
        file.write(b"\xff" * 20 * 4096)


@pytest.fixture
def site(tmp_path, transactional_db, match):
    """A data folder with a match, and a backup from before the second."""
    (tmp_path / "backups").mkdir()
    call_command("backup", tmp_path / "backups" / "earlier copy")
    begin(*(seat.user for seat in match.seating))
    call_command("backup", tmp_path / "db.sqlite3")
    return tmp_path


def matches_in(path):
    return len(column(path, "SELECT id FROM games_match"))


def test_a_restore_waits_for_the_site_to_stop_and_keeps_what_it_replaces(site):
    with Server(SOLITAIRE_DATA_DIR=site) as server:
        until(lambda: list(site.glob("backups/daily-*")))
        refused = run("restore", "earlier copy", SOLITAIRE_DATA_DIR=site)
        assert (refused.returncode, "Stop it first" in refused.stderr) == (1, True)
        with Visitor(server) as newcomer:
            newcomer.sign_up("Late")
        server.kill()  # so the newcomer is only in the log
    done = run("restore", "earlier copy", SOLITAIRE_DATA_DIR=site)
    (kept,) = site.glob("backups/before-restore-*")
    assert str(kept) in done.stdout
    assert (matches_in(site / "db.sqlite3"), matches_in(kept)) == (1, 2)
    names = "SELECT username FROM accounts_user"
    assert set(column(kept, names)) - set(column(site / "db.sqlite3", names)) == {"Late"}


@pytest.fixture
def restore(site, settings, monkeypatch):
    settings.DATA_DIR = site
    monkeypatch.setattr(backups, "database", lambda: site / "db.sqlite3")
    return lambda file: backups.restore(site / "backups" / file)


@pytest.mark.parametrize("state", ["damaged", "missing"])
def test_a_lost_database_is_restored(site, restore, state):
    damage(site / "db.sqlite3")
    remains = (site / "db.sqlite3").read_bytes()
    if state == "missing":
        (site / "db.sqlite3").unlink()
    kept = restore("earlier copy")
    assert matches_in(site / "db.sqlite3") == 1
    assert kept is None if state == "missing" else kept.read_bytes() == remains


def from_the_future(path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (NULL, 'games', '9999_later', '')")


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (damage, "damaged|malformed"),
        (from_the_future, "newer release"),
        (lambda path: path.write_text(""), "not a database of this site"),
        (lambda path: path.write_text("A letter to Gran" * 50), "not a database"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_changes(site, restore, spoil, reason):
    spoil(site / "backups" / "earlier copy")
    with pytest.raises(BadSetting, match=reason):
        restore("earlier copy")
    assert matches_in(site / "db.sqlite3") == 2
    assert (names_in(site), names_in(site / "backups")) == (
        ["backups", "db.sqlite3"],
        ["earlier copy"],
    )


def test_a_missing_file_is_named():
    with pytest.raises(CommandError, match="There is no file nowhere"):
        call_command("restore", "nowhere")
