"""A PostgreSQL that hangs still answers keepalives, so only the client can give up on it."""

from typing import Any

import psycopg

SECONDS = 10

_limited = False


def limit() -> None:
    """Turns the limit on. Until then, migrations and commands take as long as they need."""
    global _limited
    _limited = True


class Connection(psycopg.Connection):
    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        if timeout is not None or not _limited:
            return super().wait(gen, interval, timeout)
        try:
            return super().wait(gen, interval, SECONDS)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status != psycopg.pq.TransactionStatus.ACTIVE:
                raise  # The server answered, with an error.
            self.pgconn.finish()
            raise psycopg.OperationalError("the database did not answer in time") from None
