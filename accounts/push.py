"""Web Push: tells a browser something while the site is closed."""

import json
import re
from base64 import urlsafe_b64encode
from email.utils import parseaddr
from functools import cache
from typing import NamedTuple
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import PushSubscription, User
from accounts.requests import UserRequest

MAX_SUBSCRIPTIONS = 10  # a user; a further one replaces the oldest
KEEP_FOR = 3 * 24 * 3600  # seconds that the service holds a message for a phone that is off
TIMEOUT = 10  # seconds
# Strict, so that no two URL parsers could disagree about the host.
_ENDPOINT = re.compile(r"(?P<origin>https?://(?P<host>[a-z0-9.-]+)(?::\d+)?)/[!-\[\]-~]*")
_PUBLIC_NAME = re.compile(r"([a-z0-9-]+\.)+(?!(local|localhost|lan|home|internal)$)[a-z][a-z0-9-]+")


class Message(NamedTuple):
    text: str
    url: str
    topic: str  # a later message on a topic replaces an earlier one


def service_of(endpoint: str) -> str:
    """Finds the entry of PUSH_SERVICES that allows this address, if any does."""
    if found := _ENDPOINT.fullmatch(endpoint):
        origin, host = found["origin"], found["host"]
        for name in settings.PUSH_SERVICES:
            if name == origin or (origin == f"https://{host}" and f".{host}".endswith(f".{name}")):
                return str(name)
    return ""


def is_known_service(endpoint: str) -> bool:
    """The address is the user's input, and the server would post to it."""
    return bool(service_of(endpoint))


@cache
def _private_key() -> ec.EllipticCurvePrivateKey:
    """The key is made from the site's secret key, so that every process has the same one."""
    digest = salted_hmac("web push", "key", algorithm="sha256").digest()
    return ec.derive_private_key(int.from_bytes(digest[:31]) + 1, ec.SECP256R1())


def public_key() -> str:
    point = _private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def subscribe(user: User, session_key: str, endpoint: str, p256dh: str, auth: str) -> None:
    details = {"user": user, "p256dh": p256dh, "auth": auth, "session_key": session_key}
    PushSubscription.objects.update_or_create(endpoint=endpoint, defaults=details)
    for extra in user.push_subscriptions.order_by("-pk")[MAX_SUBSCRIPTIONS:]:
        extra.delete()


def devices_of(user: User) -> QuerySet[PushSubscription]:
    """Lists the devices on which the user is still logged in."""
    signed_in = Session.objects.filter(expire_date__gt=timezone.now()).values("pk")
    return user.push_subscriptions.filter(session_key__in=signed_in)


def post(subscription: PushSubscription, message: Message) -> int:
    """Returns the service's status, or raises ConnectionError. It uses no database."""
    # Here, because they would add a tenth to the time that every command takes to start.
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    with requests.Session() as session:
        session.max_redirects = 0  # a redirect could lead anywhere
        try:
            response = webpush(
                {"endpoint": subscription.endpoint, "keys": keys},
                json.dumps(message._asdict()),
                vapid_private_key=Vapid(_private_key()),
                vapid_claims={"sub": contact()},
                # Apple reads this as base64, which is never 4n+1 characters long.
                headers={"Topic": message.topic + "_" * (len(message.topic) % 4 == 1)},
                ttl=KEEP_FOR,
                timeout=TIMEOUT,
                requests_session=session,
            )
        except WebPushException as error:
            response = error.response
            if response is None:
                raise
        except requests.RequestException as error:
            # The error's text is left out, as it holds the device's address.
            raise ConnectionError(f"A push service failed: {type(error).__name__}") from None
    return int(response.status_code)


def contact() -> str:
    """Names whom a service may ask about our messages. Apple refuses a name that is not public."""
    site, sender = urlsplit(settings.SITE_URL), parseaddr(settings.DEFAULT_FROM_EMAIL)[1].lower()
    if site.scheme == "https" and _PUBLIC_NAME.fullmatch(site.hostname or ""):
        return f"https://{site.hostname}"
    if _PUBLIC_NAME.fullmatch(sender.rpartition("@")[2]):
        return f"mailto:{sender}"
    return "mailto:nobody@example.com"


def on_this_device(request: UserRequest) -> QuerySet[PushSubscription]:
    return request.user.push_subscriptions.filter(session_key=request.session.session_key or "")


def this_device(request: UserRequest) -> dict[str, object]:
    """Gives what a page needs in order to offer push."""
    return {"key": public_key(), "is_subscribed": on_this_device(request).exists()}
