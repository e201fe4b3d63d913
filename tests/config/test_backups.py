import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from config.environment import BadSetting
from tests.servers import run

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
