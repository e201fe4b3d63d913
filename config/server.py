"""Prepares the data folder, then serves pages, static files and sockets from one process."""

import socket

import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection

from config.assets import collect_if_changed
from config.environment import BadSetting

MAX_SOCKET_MESSAGE = 1024  # bytes


def serve(listener: socket.socket) -> None:
    _migrate()
    collect_if_changed()
    from config.asgi import application  # indexes the static files as it loads

    config = uvicorn.Config(
        application,
        log_config=None,
        access_log=False,  # addresses can hold invitation tokens
        server_header=False,
        proxy_headers=bool(settings.TRUSTED_PROXIES),
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        ws_max_size=MAX_SOCKET_MESSAGE,
        ws_per_message_deflate=False,  # it doubles the memory that a socket takes
        timeout_graceful_shutdown=10,
    )
    print(
        f"Double Solitaire is at {settings.BASE_URL}/ (Ctrl+C stops it)\n"
        f"Its data is in {settings.DATA_DIR}\n"
        "To make an admin, run: uv run double-solitaire createsuperuser",
        flush=True,
    )
    uvicorn.Server(config).run(sockets=[listener])


def _migrate() -> None:
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        reason = str(error).splitlines()[0]
        raise BadSetting(f"Cannot open the database (see DATABASE_URL): {reason}") from None
    call_command("migrate", interactive=False, verbosity=0)
    connection.close()
