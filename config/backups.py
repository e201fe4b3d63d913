"""Copies of the embedded database, taken while it is in use."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from config.environment import BadSetting


def back_up(path: Path | None = None, label: str = "backup") -> Path:
    """Write the database as it was at one instant, by default into the data folder."""
    try:
        if not path:
            path = settings.DATA_DIR / "backups" / f"{label}-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
            path.parent.mkdir(exist_ok=True)
        _write(path)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", error)
        raise BadSetting(f"Cannot back the database up to {path}: {reason}.") from None
    return path


def _write(path: Path) -> None:
    connection.ensure_connection()
    # By way of a draft, so that the file appears whole or not at all.
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)  # it holds password hashes and unseen cards
        with closing(sqlite3.connect(draft)) as copy:
            connection.connection.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no log beside it
        draft.replace(path)
