"""Runs searches in child processes, so that none ever holds the server's interpreter lock.

Children import this module, so it imports no Django.
"""

import atexit
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from functools import cache
from multiprocessing.pool import Pool
from typing import Any, TypeVar

T = TypeVar("T")

# A search's budget is a count of work. This only keeps a child that died from being waited for.
GIVE_UP_AFTER = 240  # seconds
QUICK, DEEP = 5, 19  # each has its own child, at this niceness, so that neither waits for the other


def run(lane: int, search: Callable[..., T], *arguments: Any) -> T:
    return _pool(lane).apply_async(search, arguments).get(GIVE_UP_AFTER)


@cache
def _pool(niceness: int) -> Pool:
    pool = multiprocessing.get_context("spawn").Pool(1, _step_back, (niceness,))
    atexit.register(pool.terminate)
    return pool


def _step_back(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then ends us
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_die_with_the_server, daemon=True).start()


def _die_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
