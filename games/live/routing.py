from typing import Any
from urllib.parse import urlsplit

from channels.auth import AuthMiddlewareStack
from channels.security.websocket import WebsocketDenier
from django.conf import settings

from games.live.consumer import Doorbell

_doorbell: Any = AuthMiddlewareStack(Doorbell.as_asgi())
_denier: Any = WebsocketDenier.as_asgi()


async def sockets(scope: dict[str, Any], receive: Any, send: Any) -> None:
    # Channels' own validator takes any Origin when every host is allowed, as on a home network.
    headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
    origin = headers.get(b"origin", "")
    same_site = origin and (
        origin == settings.SITE_URL or urlsplit(origin).netloc == headers.get(b"host")
    )
    await (_doorbell if same_site and scope["path"] == "/ws/" else _denier)(scope, receive, send)
