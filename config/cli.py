"""The `double-solitaire` command."""

import argparse
import os
import signal
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version

import django
from django.core.management import execute_from_command_line
from django.db import DatabaseError, OperationalError

from config.environment import BadSetting
from config.server.listening import listen

INSUFFICIENT_PRIVILEGE = "42501"  # PostgreSQL's code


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
        from config.server.serve import serve  # needs the apps loaded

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
    except (DatabaseError, sqlite3.DatabaseError) as error:
        if not (advice := _advice_on(error)):
            raise
        sys.exit(advice)
    except KeyboardInterrupt:
        sys.exit(130)


def _advice_on(error: Exception) -> str:
    """Returns one line if it is a fault that the owner can mend, and nothing if it is a bug."""
    from config.database import damage  # needs the settings loaded
    from config.server.outages import causes_of, is_damage

    reason = str(error).partition("\n")[0]
    if is_damage(error) and (found := damage.check()):
        return str(found)
    if any(getattr(each, "sqlstate", "") == INSUFFICIENT_PRIVILEGE for each in causes_of(error)):
        return (
            "The user in DATABASE_URL must own the database and its tables. As PostgreSQL's "
            f"superuser, run ALTER DATABASE name OWNER TO user. It said: {reason}"
        )
    is_out_of_reach = isinstance(error, OperationalError | sqlite3.OperationalError)
    return f"The database cannot be used: {reason}" if is_out_of_reach else ""
