"""Lets the site's own pages, and no others, open a socket."""

import logging
from typing import Any

from channels.auth import AuthMiddlewareStack
from django.conf import settings
from django.db import InterfaceError, OperationalError
from redis import RedisError

from games.live.consumer import Doorbell

logger = logging.getLogger(__name__)

TRY_AGAIN_LATER = 1013

_doorbell: Any = AuthMiddlewareStack(Doorbell.as_asgi())


async def sockets(scope: dict[str, Any], receive: Any, send: Any) -> None:
    if scope["path"] != "/ws/" or not _is_same_site(scope):
        await send({"type": "websocket.close"})
        return
    try:
        await _doorbell(scope, receive, send)
    except (InterfaceError, OperationalError, RedisError) as error:
        logger.warning("A socket must try again: %s", error)
        await send({"type": "websocket.close", "code": TRY_AGAIN_LATER})


def _is_same_site(scope: dict[str, Any]) -> bool:
    # Channels' own validator takes any Origin when every host is allowed, as on a home network.
    headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
    origin, host = headers.get(b"origin"), headers.get(b"host")
    return bool(origin) and origin in (settings.SITE_URL, f"http://{host}", f"https://{host}")
