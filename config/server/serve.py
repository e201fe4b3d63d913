"""Serves pages, static files and sockets from one process."""

import gc
import logging
import os
import socket
import sys
from contextlib import suppress

import uvicorn
from django.conf import settings

from config.server.header_limits import LimitedHeaders
from config.server.listening import address_of
from config.server.startup import joining_the_site

logger = logging.getLogger(__name__)

MAX_SOCKET_MESSAGE = 1024  # bytes
MAX_OPEN_FILES = 65_536


def serve(listeners: list[socket.socket]) -> None:
    address = address_of(listeners[0])
    settings.BASE_URL = settings.SITE_URL or address
    _allow_many_sockets()
    with joining_the_site(alone=settings.JOBS):
        config = uvicorn.Config(
            "config.asgi:application",
            http=LimitedHeaders,
            lifespan="on",
            log_config=None,
            access_log=False,  # addresses can hold invitation tokens
            server_header=False,
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            ws_max_size=MAX_SOCKET_MESSAGE,
            ws_per_message_deflate=False,  # it doubles the memory that a socket takes
            timeout_keep_alive=75,  # longer than nginx's, which must be the one to hang up
            timeout_graceful_shutdown=10,
        )
        config.load()
        gc.freeze()  # what is loaded stays, so the collector needn't pause requests to visit it
        gc.set_threshold(10_000)  # at the usual 700, it would run several times a page
        _greet(address)
        uvicorn.Server(config).run(sockets=listeners)


def _greet(address: str) -> None:
    behind = f", listening on {address}/" if settings.SITE_URL else ""
    by_way_of = "uv run " if "UV" in os.environ else ""
    print(
        f"{settings.SITE_NAME} is at {settings.BASE_URL}/{behind} (Ctrl+C stops it)\n"
        f"Its data is in {settings.DATA_DIR}\n"
        f"To make an admin, run: {by_way_of}double-solitaire createsuperuser",
        flush=True,
    )
    if settings.SECURE_SSL_REDIRECT and not settings.TRUSTED_PROXIES:
        logger.warning("Pages will redirect for ever until TRUSTED_PROXIES names your https proxy.")


def _allow_many_sockets() -> None:
    """The usual allowance, 1,024 open files, would be all the visitors that the site can have."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MAX_OPEN_FILES if most == resource.RLIM_INFINITY else min(MAX_OPEN_FILES, most)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
