import os
import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from config.database import backups, daily_backups, sqlite
from config.environment import BadSetting
from games.matches.actions import chat
from games.players.actions import accounts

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
        kept = daily_backups.worth_keeping(kept | {today})
        assert len(kept) <= 14
        assert today - min(kept) <= timedelta(days=89)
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
    daily_backups.back_up_daily()
    made = folder / "daily-20270301.sqlite3"
    assert column(made, "SELECT id FROM games_match") == [match.pk]
    thinned = [february[day - 1] for day in (1, 8, 15, 22, 23, 24, 25, 26, 27, 28)]
    assert names_in(folder) == sorted([*by_hand, ahead, *thinned, made.name])

    first = made.stat().st_ino
    daily_backups.back_up_daily()
    assert made.stat().st_ino == first
    with pytest.raises(CommandError, match="would be thinned"):
        call_command("backup", folder / "daily-20270302.sqlite3")


def test_a_damaged_copy_is_not_kept_and_nothing_is_thinned_for_it(folder, monkeypatch, caplog):
    damaged = folder.parent / "damaged"
    call_command("backup", damaged)
    damage(damaged)
    monkeypatch.setattr(sqlite, "path", lambda: damaged)
    earlier = [f"daily-202001{day:02}.sqlite3" for day in range(1, 20)]
    for name in earlier:
        (folder / name).touch()
    daily_backups.back_up_daily()
    assert names_in(folder) == earlier
    assert "The daily backup failed" in caplog.text


def test_a_backup_never_fills_the_disk_and_clears_a_dead_ones_draft(folder, monkeypatch, caplog):
    (folder / "draft-x").mkdir()
    (folder / "draft-x" / "copy").touch()
    os.utime(folder / "draft-x" / "copy", (0, 0))
    nearly_full = shutil.disk_usage(folder)._replace(free=sqlite.path().stat().st_size + 1)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: nearly_full)
    daily_backups.back_up_daily()
    assert names_in(folder) == []
    assert "too full" in caplog.text


def damage(path):
    """It still opens."""
    with path.open("r+b") as file:
        file.seek(-20 * 4096, os.SEEK_END)
        file.write(b"\xff" * 20 * 4096)


def test_a_site_that_is_run_monthly_keeps_no_copy_past_three_months(folder, time_machine):
    for month in range(1, 8):
        time_machine.move_to(f"2027-{month:02}-05 12:00+00:00")
        daily_backups.back_up_daily()
    assert names_in(folder) == [f"daily-20270{month}05.sqlite3" for month in (5, 6, 7)]


@pytest.mark.parametrize("erased_by", ["this release", "one that left it in the file"])
def test_what_was_erased_is_in_no_later_backup(folder, match, ann, erased_by):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA secure_delete").fetchone() == (1,)
        cursor.execute(f"PRAGMA secure_delete = {erased_by == 'this release'}")
        for _ in range(10):
            chat.say(match, ann, "I live at Hollyhock Cottage. " * 15)
        accounts.close(ann)
        cursor.execute("PRAGMA secure_delete = ON")
    assert b"Hollyhock" not in backups.back_up().read_bytes()
