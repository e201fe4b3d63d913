"""The daily backup of the embedded database."""

import logging
import re
import shutil
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path

from django.utils import timezone

from config.database import backups, sqlite
from config.environment import BadSetting

logger = logging.getLogger(__name__)

DAYS, WEEKS, MONTHS = 7, 4, 3
OLDEST = timedelta(days=30 * MONTHS)  # as the privacy page says
ABANDONED_AFTER = 24 * 3600  # seconds, of a draft


def date_of(path: Path) -> date | None:
    """A file that is not named as a daily backup has no date, and is never deleted."""
    found = re.fullmatch(r"daily-(\d{8})\.sqlite3", path.name)
    with suppress(ValueError):
        return date.fromisoformat(found[1]) if found else None
    return None


def worth_keeping(days: Iterable[date]) -> set[date]:
    """Keeps the latest few, and the first of each recent week and month, unless it is too old."""
    newest_first = sorted(days, reverse=True)
    newest_first = [day for day in newest_first if newest_first[0] - day < OLDEST]

    def firsts(period: Callable[[date], object], count: int) -> list[date]:
        return list({period(day): day for day in newest_first}.values())[:count]

    weekly = firsts(lambda day: day.isocalendar()[:2], WEEKS)
    monthly = firsts(lambda day: (day.year, day.month), MONTHS)
    return {*newest_first[:DAYS], *weekly, *monthly}


def back_up_daily() -> None:
    """A failure waits for the next pass, since trying again at once could keep the disk full."""
    today = timezone.now().date()
    path = backups.folder() / f"daily-{today:%Y%m%d}.sqlite3"
    if not sqlite.is_in_use() or path.exists():
        return
    try:
        path.parent.mkdir(exist_ok=True)
        _clear_drafts()
        if shutil.disk_usage(path.parent).free < 2 * sqlite.path().stat().st_size:
            raise BadSetting("The disk would be left too full to play on.")
        backups.back_up(path)
        _thin()
    except (BadSetting, OSError) as error:
        logger.warning("The daily backup failed, and will be tried again in an hour. %s", error)


def _clear_drafts() -> None:
    """A process that is killed leaves its draft behind."""
    for draft in backups.folder().glob(f"{backups.DRAFT}*/copy"):
        if time.time() - draft.stat().st_mtime > ABANDONED_AFTER:
            shutil.rmtree(draft.parent)


def made() -> dict[date, Path]:
    """Skips a backup dated by a clock that was ahead, which would pass for the latest."""
    today = timezone.now().date()
    return {day: p for p in backups.folder().glob("*") if (day := date_of(p)) and day <= today}


def _thin() -> None:
    ours = made()
    for day in ours.keys() - worth_keeping(ours):
        ours[day].unlink(missing_ok=True)
