"""The ASGI application: HTTP to Django, sockets to Channels, and the jobs alongside."""

import asyncio
import os
from typing import Any

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django_application: Any = get_wsgi_application()

from config.bodies import Receive, Scope, Send, read_whole_body  # noqa: E402
from games import jobs, live  # noqa: E402
from games.jobs.work import WORK  # noqa: E402
from games.live.routing import sockets  # noqa: E402

THREADS = 4


async def lifespan(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    live.send_from(asyncio.get_running_loop())
    with jobs.running([jobs.PULSE, *WORK] if settings.JOBS else [jobs.PULSE]):
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})


application = ProtocolTypeRouter(
    {
        # Django's WSGI handler serves nearly twice the moves a second of its ASGI one.
        # With no bound on what waits to be sent, a slow download holds no thread either.
        "http": read_whole_body(WSGIMiddleware(django_application, THREADS, send_queue_size=0)),
        "websocket": sockets,
        "lifespan": lifespan,
    }
)
