"""The embedded database's file."""

import logging
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from django.db import DatabaseError, connection

logger = logging.getLogger(__name__)

PRIVATE = 0o600  # it holds session keys, two-factor secrets and unseen cards
MOST_FREE = 0.2  # of the file, before a start gives that space back


def is_in_use() -> bool:
    return connection.vendor == "sqlite"


def path(suffix: str = "") -> Path:
    return Path(f"{connection.settings_dict['NAME']}{suffix}")


def tables_in(database: sqlite3.Connection) -> list[str]:
    rows = database.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")
    return [name for (name,) in rows]


def is_empty() -> bool:
    # Opening a file that was cut to nothing would delete its log, which may be all that is left.
    if not (path().exists() and path().stat().st_size):
        return True
    with closing(sqlite3.connect(path())) as database:
        return not tables_in(database)


def keep_private() -> None:
    """The folder may be open to everyone. SQLite gives a new log the database's own mode."""
    with suppress(OSError):  # connecting says what is wrong with the path
        if not path().exists():
            path().touch(PRIVATE)
    for file in (path(), path("-wal"), path("-shm")):
        with suppress(OSError):
            file.chmod(PRIVATE)


def compact(*, whatever_is_free: bool) -> None:
    """A migration copies whole tables, and SQLite would keep the room that they took."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM pragma_freelist_count, pragma_page_count")
        free, pages = cursor.fetchone()
        if whatever_is_free or free > MOST_FREE * pages:
            try:
                cursor.execute("VACUUM")
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            except DatabaseError as error:
                logger.warning("The database could not be made smaller: %s.", error)
