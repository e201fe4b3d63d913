"""The job loop. Each job has a thread, so that a slow mail server never delays a deadline."""

import logging
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import DatabaseError, close_old_connections, connection

from games.actions import deadlines
from games.jobs.work import Job

logger = logging.getLogger(__name__)

SECONDS_TO_FINISH = 3
# Only a process that serves pages can say that the site is up.
PULSE = Job(deadlines.beat, 15)


@contextmanager
def running(jobs: Sequence[Job]) -> Iterator[None]:
    stop = threading.Event()
    threads = [threading.Thread(target=_repeat, args=(job, stop), daemon=True) for job in jobs]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        give_up = time.monotonic() + SECONDS_TO_FINISH  # work that is cut off comes due again
        for thread in threads:
            thread.join(give_up - time.monotonic())


def _repeat(job: Job, stop: threading.Event) -> None:
    while not stop.is_set():
        more = None
        try:
            more = job.run()
        except DatabaseError as error:
            logger.warning("%s will try again: %s", job.run.__name__, error)
        except Exception:
            logger.exception("%s failed", job.run.__name__)
        close_old_connections()
        stop.wait(0 if more else job.every)
    connection.close()
