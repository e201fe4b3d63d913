"""Finds damage in the embedded database, and keeps what it found where every process can see it."""

import logging
import sqlite3
import threading
import time
from contextlib import closing, suppress

from django.dispatch import receiver

from config.database import sqlite
from config.server.outages import is_damage, met_damage
from games.rules import Message

logger = logging.getLogger(__name__)

REST = 1000  # times as long as a check took, so that checking takes a thousandth of a core

suspected, checked_once = threading.Event(), threading.Event()
_next_check_at = 0.0
_logged: Message | None = None


def known() -> Message | None:
    """Returns what the latest check found, in a line for the owner, if it found damage."""
    if not sqlite.is_in_use():
        return None
    with suppress(FileNotFoundError):
        return _in_words(sqlite.path(".damaged").read_text())
    return None


def check() -> Message | None:
    if not sqlite.is_in_use():
        return None
    if (where := _where()) is None:
        forget()
        return None
    with suppress(OSError):  # a full disk is no reason to keep it from the caller
        sqlite.path(".damaged").write_text(where)
    return _in_words(where)


def forget() -> None:
    sqlite.path(".damaged").unlink(missing_ok=True)


@receiver(met_damage)
def suspect(**kwargs: object) -> None:
    """A query has met damage, so the next check should not wait."""
    global _next_check_at
    if not known():
        _next_check_at = 0.0
        suspected.set()


def look_for_damage() -> None:
    global _next_check_at, _logged
    if (began := time.monotonic()) >= _next_check_at:
        if (found := check()) and found != _logged:
            logger.error("%s", found)
        _logged = found
        _next_check_at = began + REST * (time.monotonic() - began)
    checked_once.set()


def _where() -> str | None:
    """Returns the damaged tables, or the file if the damage is in none, or None if it is sound."""
    with closing(sqlite3.connect(sqlite.path())) as database:
        if _is_sound(database, "1"):
            return None
        damaged = []
        with suppress(sqlite3.DatabaseError):
            tables = sqlite.tables_in(database)
            damaged = [table for table in tables if not _is_sound(database, f'"{table}"')]
        return ", ".join(damaged) or sqlite.path().name


def _is_sound(database: sqlite3.Connection, table_or_most_faults: str) -> bool:
    try:
        database.execute("PRAGMA ignore_check_constraints = ON")  # `verify` names such rows
        found = database.execute(f"PRAGMA integrity_check({table_or_most_faults})").fetchall()
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        return False
    return found == [("ok",)]


def _in_words(where: str) -> Message:
    return Message(
        "The database is damaged, in {where}: stop the site, and run {command} with the name of "
        "its latest daily backup.",
        where=where,
        command="`double-solitaire restore`",
    )
