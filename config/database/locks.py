"""Locks between processes. Each ends with the process that holds it, even one that is killed."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any

from django.db import connection

A_DAY = 24 * 3600


class Taken(Exception):
    """Another process held the lock for as long as this one would wait."""


def on_database(
    name: str, *, shared: bool = False, wait: int = A_DAY
) -> AbstractContextManager[None]:
    """Takes a lock among all the processes that use this database, on whatever machine."""
    if connection.vendor == "postgresql":
        return _advisory(name, shared, wait)
    path = Path(f"{connection.settings_dict['NAME']}.{name}.lock")
    return on_file(path, shared=shared, wait=wait)


@contextmanager
def on_file(path: Path, *, shared: bool = False, wait: int = A_DAY) -> Iterator[None]:
    # An empty SQLite database, because its locks work alike on every operating system.
    with closing(sqlite3.connect(path, timeout=wait, isolation_level=None)) as file:
        try:
            file.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
            file.execute("SELECT 1 FROM sqlite_master").fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Taken from None
            raise
        yield


@contextmanager
def _advisory(name: str, shared: bool, wait: int) -> Iterator[None]:
    from psycopg.errors import LockNotAvailable

    # A connection of its own, since the lock would outlive a loan from the pool.
    with closing(unpooled_connection()) as own:
        own.execute("SELECT set_config('lock_timeout', %s, false)", [f"{wait}s"])
        take = "SELECT pg_advisory_lock_shared(%s)" if shared else "SELECT pg_advisory_lock(%s)"
        try:
            own.execute(take, [zlib.crc32(name.encode())])
        except LockNotAvailable:
            raise Taken from None
        yield


def unpooled_connection() -> Any:
    import psycopg  # here, so that a site on SQLite is spared its memory

    with connection.wrap_database_errors:
        return psycopg.connect(**connection.get_connection_params(), autocommit=True)
