"""The job loop. Each job has a thread, so that a slow mail server never delays a deadline."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db import close_old_connections, connection
from django.db.models import QuerySet, Value
from django.utils import timezone

from common.prepared import Blank, prepared

logger = logging.getLogger(__name__)

SECONDS_TO_FINISH = 3
RETRY_AFTER = 2  # seconds
STUCK_AFTER = 120


HasWork = Callable[[Blank], list[QuerySet[Any]]]  # the rows that are due at that time


@dataclass(frozen=True)
class Job:
    run: Callable[[], object]  # returns something true if there may be more to do at once
    every: float  # seconds
    waits: bool = False  # for a child, say, so that a long pass is no sign of being stuck
    has_work: HasWork | None = None  # if it finds any, the job is woken
    next_due: Callable[[], datetime | None] = lambda: None  # for work that can't be a second late
    alarm: threading.Event = field(default_factory=threading.Event)


class _Loop(threading.Thread):
    def __init__(self, job: Job, stop: threading.Event) -> None:
        super().__init__(name=job.run.__name__, daemon=True)
        self.job, self.stop = job, stop
        self.failures = 0  # in a row
        self.busy_since: float | None = None

    def run(self) -> None:
        while not self.stop.is_set():
            self.job.alarm.clear()
            self.busy_since = time.monotonic()
            pause = self._make_a_pass()
            self.busy_since = None
            if not self.stop.is_set():
                (self.stop if self.failures else self.job.alarm).wait(pause)
        connection.close()

    def _make_a_pass(self) -> float:
        try:
            try:
                next_due = timezone.now() if self.job.run() else self.job.next_due()
            finally:
                close_old_connections()
        except Exception:
            if not self.failures:
                logger.exception("%s failed, and will be tried until it works", self.name)
            self.failures += 1
            return RETRY_AFTER
        if self.failures:
            logger.info("%s works again", self.name)
        self.failures = 0
        if not next_due:
            return self.job.every
        return min(max((next_due - timezone.now()).total_seconds(), 0), self.job.every)

    @property
    def fault(self) -> str:
        busy_for = time.monotonic() - (self.busy_since or time.monotonic())
        if not self.is_alive():
            return f"The job {self.name} has stopped."
        if self.failures > 1:
            return f"The job {self.name} keeps failing."
        if busy_for > STUCK_AFTER and not self.job.waits:
            return f"The job {self.name} is stuck."
        return ""


_loops: list[_Loop] = []


def _lookout(jobs: Sequence[Job], every: float) -> list[Job]:
    """One query finds which jobs have work, so that the others can sleep."""

    @prepared
    def with_work(now: Blank) -> QuerySet[Any, tuple[int]]:
        first, *others = (
            rows.order_by().values_list(Value(index))
            for index, job in enumerate(jobs)
            if job.has_work
            for rows in job.has_work(now)
        )
        return first.union(*others)

    def look_for_work() -> None:
        for (index,) in with_work(timezone.now()):
            jobs[index].alarm.set()

    return [Job(look_for_work, every)] if any(job.has_work for job in jobs) else []


@contextmanager
def running(jobs: Sequence[Job], look_every: float = 1) -> Iterator[None]:
    stop = threading.Event()
    loops = [_Loop(job, stop) for job in (*jobs, *_lookout(jobs, look_every))]
    for loop in loops:
        loop.start()
    _loops[:] = loops
    try:
        yield
    finally:
        _loops.clear()
        stop.set()
        for loop in loops:
            loop.job.alarm.set()
        give_up = time.monotonic() + SECONDS_TO_FINISH  # work that is cut off comes due again
        for loop in loops:
            loop.join(give_up - time.monotonic())


def faults() -> list[str]:
    """Lists what is wrong with the jobs that this process runs."""
    return [fault for loop in _loops if (fault := loop.fault)]
