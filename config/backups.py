"""Copies of the embedded database: taken while it is in use, and put back while it is not."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from config import schema
from config.environment import BadSetting

DRAFT = "draft-"


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def database() -> Path:
    return Path(connection.settings_dict["NAME"])


def back_up(path: Path | None = None, label: str = "backup") -> Path:
    """Write the database as it was at one instant, by default into the data folder."""
    with _failure_told(f"Cannot back the database up to {path or folder()}"):
        path = path or _dated(label)
        _write(path)
    return path


def restore(backup: Path) -> Path | None:
    """Returns where the database that it replaces is kept. The caller holds the site's lock."""
    with (
        _failure_told(f"Cannot restore {backup}"),
        _checked_copy(backup, beside=database()) as draft,
    ):
        with closing(sqlite3.connect(draft)) as copy:
            if ("games_match",) not in copy.execute("SELECT name FROM sqlite_master").fetchall():
                raise sqlite3.DatabaseError("it is not a database of this site")
            schema.refuse_unknown(copy.execute("SELECT app, name FROM django_migrations"))
        kept = _keep_what_is_there() if database().exists() else None
        for log in ("-wal", "-shm"):  # SQLite would apply the old database's to the new
            Path(f"{database()}{log}").unlink(missing_ok=True)
        draft.replace(database())
    return kept


def _keep_what_is_there() -> Path:
    kept = _dated("before-restore")
    try:
        _write(kept)
    except sqlite3.DatabaseError:  # damage is a usual reason for restoring
        for file in database().parent.iterdir():
            if file.name in (database().name, f"{database().name}-wal"):
                shutil.copy(file, f"{kept}{file.name.removeprefix(database().name)}")
    return kept


def _write(path: Path) -> None:
    with _checked_copy(database(), beside=path) as draft:
        draft.replace(path)


def _dated(label: str) -> Path:
    """A name that no file has yet."""
    folder().mkdir(exist_ok=True)
    while (path := folder() / f"{label}-{timezone.now():%Y%m%d-%H%M%S}.sqlite3").exists():
        label += "-again"
    return path


@contextmanager
def _checked_copy(original: Path, beside: Path) -> Iterator[Path]:
    """A draft, so that the file appears whole or not at all."""
    with tempfile.TemporaryDirectory(prefix=DRAFT, dir=beside.parent) as drafts:
        draft = Path(drafts, "copy")
        draft.touch(mode=0o600)  # it holds password hashes and unseen cards
        with closing(sqlite3.connect(original)) as source, closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no log beside it
        with closing(sqlite3.connect(draft)) as copy:
            if copy.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
                raise sqlite3.DatabaseError("the database is damaged")
        yield draft


@contextmanager
def _failure_told(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise BadSetting(f"{what}: {getattr(error, 'strerror', error)}.") from None
