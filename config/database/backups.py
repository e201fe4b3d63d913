"""Copies of the embedded database, taken while it is in use."""

import filecmp
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from config.database import sqlite
from config.environment import BadSetting

DRAFT = "draft-"
BEFORE_UPGRADE = "before-upgrade"


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def back_up(path: Path | None = None, label: str = "backup") -> Path:
    """Write the database as it was at one instant, by default into the data folder."""
    with failure_told(f"Cannot back the database up to {path or folder()}"):
        path = path or dated(label)
        write(path)
    return path


def before_upgrade() -> Path:
    """An upgrade that is interrupted and begun again leaves one copy, however often."""
    for draft in folder().glob(f"{DRAFT}{BEFORE_UPGRADE}*"):
        shutil.rmtree(draft)
    earlier = list(folder().glob(f"{BEFORE_UPGRADE}-*"))
    latest = back_up(label=BEFORE_UPGRADE)
    for copy in earlier:
        if filecmp.cmp(copy, latest, shallow=False):
            latest.unlink()
            return copy
    return latest


def refuse_a_lost_database() -> None:
    """A new site beside the old one's backups would replace them with its own, day by day."""
    if sqlite.is_in_use() and any(folder().glob("*.sqlite3")) and sqlite.is_empty():
        raise BadSetting(
            f"The database {sqlite.path()} is missing or empty, but there are backups: run "
            f"`double-solitaire restore NAME` with one from {folder()}, or, to start afresh, "
            "move that folder away."
        )


def write(path: Path) -> None:
    with checked_copy(sqlite.path(), beside=path) as draft:
        draft.replace(path)


def dated(label: str) -> Path:
    """Returns a name that no file has yet."""
    folder().mkdir(exist_ok=True)
    while (path := folder() / f"{label}-{timezone.now():%Y%m%d-%H%M%S}.sqlite3").exists():
        label += "-again"
    return path


@contextmanager
def checked_copy(original: Path, beside: Path) -> Iterator[Path]:
    """Makes a draft, so that the file appears whole or not at all."""
    with tempfile.TemporaryDirectory(prefix=f"{DRAFT}{beside.name}-", dir=beside.parent) as drafts:
        draft = Path(drafts, "copy")
        draft.touch(mode=sqlite.PRIVATE)
        with closing(sqlite3.connect(original)) as source:
            if "django_migrations" not in sqlite.tables_in(source):
                raise sqlite3.DatabaseError("it is not a database of this site")
            # This copies only the rows, and so nothing that was erased.
            source.execute("VACUUM INTO ?", [str(draft)])
        with closing(sqlite3.connect(draft)) as copy:
            if copy.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
                raise sqlite3.DatabaseError("the database is damaged")
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        yield draft


@contextmanager
def failure_told(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise BadSetting(f"{what}: {getattr(error, 'strerror', error)}.") from None
