"""One line an event, a traceback only for a bug, and never a secret."""

import logging
import re
from typing import Any

from django.core.exceptions import SuspiciousOperation

from config.server.outages import is_outage

_SECRETS = re.compile(
    r"""
      ( (?:/|%2F) (?:invitations|unsubscribe|confirm-email|key|join|return|replays)
        (?:/|%2F) ) [^\s'"]+
                                            # an address that is itself a permission
    | ( ://[^\s:/@]*: ) [^\s/]+ (?=@)       # the password in a URL
    | ( ^DETAIL:[ ] ) .*                    # the row that PostgreSQL refused
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


class Formatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub(r"\1\2\3[secret]", super().format(record))

    def formatException(self, ei: Any) -> str:  # noqa: N802
        error = ei[1]
        if is_outage(error) or isinstance(error, SuspiciousOperation):
            return f"  {type(error).__name__}: {' '.join(str(error).split())}"
        return super().formatException(ei)
