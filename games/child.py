"""Runs searches in child processes, so that none holds the server's interpreter lock.

Children import this module, so it imports no Django.
"""

import atexit
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

T = TypeVar("T")

# Each has its own child, at this niceness, so that none waits for another. Nobody waits for SPARE.
HINT, QUICK, DEEP, REVIEW, SPARE = 4, 5, 8, 18, 19
# A search's budget is a count of work, so these seconds only end a child that has hung.
GIVE_UP_AFTER = {HINT: 10.0, QUICK: 30.0, DEEP: 240.0, REVIEW: 240.0, SPARE: 240.0}


class _Child:
    """Shares only a pipe with the server. A Pool's worker can die holding a lock that both need."""

    def __init__(self, niceness: int) -> None:
        self._niceness, self._turn = niceness, threading.Lock()
        self._process: BaseProcess | None = None
        atexit.register(self._kill)

    def run(self, search: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        with self._turn:
            if not (self._process and self._process.is_alive()):
                self._start()
            try:
                self._pipe.send((search, arguments))
                if not self._pipe.poll(GIVE_UP_AFTER[self._niceness]):
                    raise TimeoutError
                answer, error = self._pipe.recv()
            except (EOFError, OSError):
                self._kill()
                raise ChildProcessError("The search process died or hung.") from None
        if error:
            raise error
        return answer

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=_serve, args=(theirs, self._niceness), daemon=True)
            process.start()
        self._process = process

    def _kill(self) -> None:
        if process := self._process:
            process.kill()
            process.join()


_children = {niceness: _Child(niceness) for niceness in GIVE_UP_AFTER}


def run(niceness: int, search: Callable[..., T], *arguments: Any) -> T:
    """Raises ChildProcessError if the child is lost on the way. The next call has a new one."""
    answer: T = _children[niceness].run(search, arguments)
    return answer


def _serve(pipe: Connection, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then ends us
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_die_with_the_server, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            search, arguments = pipe.recv()
            try:
                pipe.send((search(*arguments), None))
            except Exception as error:
                error.add_note(traceback.format_exc())  # which would not cross the pipe otherwise
                pipe.send((None, error))


def _die_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
