"""Puts a backup in the embedded database's place, while the site is stopped."""

import shutil
import sqlite3
from contextlib import closing, suppress
from os.path import getmtime
from pathlib import Path
from typing import NamedTuple

from config.database import backups, damage, schema, sqlite
from config.database.carrying import carry_over


class Restored(NamedTuple):
    kept: Path | None  # the database that was replaced
    remarks: list[str]  # on what was carried over from it


def restore(backup: Path) -> Restored:
    """The caller holds the site's lock."""
    with (
        backups.failure_told(f"Cannot restore {backup}"),
        backups.checked_copy(backup, beside=sqlite.path()) as draft,
    ):
        with closing(sqlite3.connect(draft)) as copy:
            if "games_match" not in sqlite.tables_in(copy):
                raise sqlite3.DatabaseError("it is not a database of this site")
            schema.refuse_unknown(copy.execute("SELECT app, name FROM django_migrations"))
            earlier = sorted(backups.folder().glob("before-restore-*.sqlite3"), key=getmtime)
            kept = _keep_what_is_there()
            remarks = carry_over(kept and sqlite.path(), earlier, copy)
        for log in ("-wal", "-shm"):  # SQLite would apply the old database's to the new
            sqlite.path(log).unlink(missing_ok=True)
        draft.replace(sqlite.path())
        damage.forget()
    return Restored(kept, remarks)


def _keep_what_is_there() -> Path | None:
    remains = [end for end in ("", "-wal") if _has_content(sqlite.path(end))]
    if not remains:
        return None
    kept = backups.dated("before-restore")
    with suppress(sqlite3.DatabaseError):  # damage is a usual reason for restoring
        if not sqlite.is_empty():
            backups.write(kept)
            return kept
    for end in remains:
        Path(f"{kept}{end}").touch(sqlite.PRIVATE)
        shutil.copyfile(sqlite.path(end), f"{kept}{end}")
    return Path(f"{kept}{remains[0]}")


def _has_content(file: Path) -> bool:
    return file.exists() and file.stat().st_size > 0
