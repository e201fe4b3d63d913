"""What something costs, in counts that don't depend on the machine's speed."""

import gc
import tracemalloc

from django.db import connection
from django.test.utils import CaptureQueriesContext


def queries_of(act):
    with CaptureQueriesContext(connection) as queries:
        act()
    return len(queries)


def memory_of(act):
    """The most bytes that Python held at once."""
    thresholds = gc.get_threshold()
    gc.set_threshold(700)  # Python's own, which the tests raise
    gc.collect()  # When the next full collection comes must not depend on earlier tests.
    tracemalloc.start()
    try:
        act()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
        gc.set_threshold(*thresholds)


def sqlite_steps_of(act):
    """The instructions that SQLite ran, to the nearest ten."""
    tens = []
    connection.connection.set_progress_handler(lambda: tens.append(1), 10)
    try:
        act()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return 10 * len(tens)
