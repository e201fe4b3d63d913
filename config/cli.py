"""The `double-solitaire` command."""

import argparse
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version

import django
from django.core.management import execute_from_command_line
from django.db import OperationalError

from config.environment import BadSetting
from config.listening import listen


def main() -> None:
    if len(sys.argv) > 1 and not sys.argv[1].startswith("-"):
        manage(["double-solitaire", *sys.argv[1:]])
        return
    parser = argparse.ArgumentParser(
        prog="double-solitaire",
        description="Serve Double Solitaire.",
        epilog="double-solitaire COMMAND runs a management command; `help` lists them.",
    )
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to your network")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--version", action="version", version=version("double-solitaire"))
    options = parser.parse_args()
    with _starting():
        listeners = listen(options.host, options.port)
        # Uvicorn raises the signal again once it has shut down. Unhandled, it would skip clean-up.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        django.setup()
        from config.server import serve  # needs the apps loaded

        serve(listeners)


def manage(argv: list[str]) -> None:
    with _starting():
        execute_from_command_line(argv)


@contextmanager
def _starting() -> Iterator[None]:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        yield
    except BadSetting as error:
        sys.exit(str(error))
    except OperationalError as error:
        sys.exit(f"The database cannot be used: {str(error).splitlines()[0]}")
    except KeyboardInterrupt:
        sys.exit(130)
