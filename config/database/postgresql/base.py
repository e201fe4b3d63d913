"""Django's PostgreSQL backend, with bounds on waiting for a lock and for a server that is down."""

import threading
from typing import Any

import psycopg
from django.db.backends.postgresql import base

LOCK_TIMEOUT = "5s"

_down = threading.Event()
_trying = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """While the server is down, one thread waits for it and the others fail at once."""
        if not _down.is_set():
            return self._connect(conn_params)
        if not _trying.acquire(blocking=False):
            raise psycopg.OperationalError("the database is still out of reach")
        try:
            return self._connect(conn_params)
        finally:
            _trying.release()

    def _connect(self, conn_params: dict[str, Any]) -> Any:
        try:
            connection = super().get_new_connection(conn_params)
        except psycopg.OperationalError:
            _down.set()
            raise
        _down.clear()
        return connection

    def _configure_connection(self, connection: psycopg.Connection) -> bool:
        super()._configure_connection(connection)  # type: ignore[misc]
        # PgBouncer would refuse a start-up parameter. The owner's own value stands.
        connection.execute(
            "SELECT set_config('lock_timeout', %s, false) "
            "WHERE current_setting('lock_timeout') = '0'",
            [LOCK_TIMEOUT],
        )
        return True  # there is something to commit
