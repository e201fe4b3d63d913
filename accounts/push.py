"""Web Push: tells a browser something while the site is closed."""

import json
import re
from base64 import urlsafe_b64encode
from functools import cache

import requests
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import salted_hmac
from py_vapid import Vapid
from pywebpush import WebPushException, webpush

from accounts.models import PushSubscription, User

MAX_SUBSCRIPTIONS = 10  # a user; a further one replaces the oldest
KEEP_FOR = 3 * 24 * 3600  # seconds that the service holds a message for a phone that is off
# Strict, so that no two URL parsers could disagree about the host.
_ENDPOINT = re.compile(r"(?P<origin>https?://(?P<host>[a-z0-9.-]+)(?::\d+)?)/[!-\[\]-~]*")


def is_known_service(endpoint: str) -> bool:
    """The address is the user's input, and the server would post to it."""
    found = _ENDPOINT.fullmatch(endpoint)
    if not found:
        return False
    host = found["host"]
    named = any(host == name or host.endswith(f".{name}") for name in settings.PUSH_SERVICES)
    return (named and found["origin"] == f"https://{host}") or found[
        "origin"
    ] in settings.PUSH_SERVICES


@cache
def _private_key() -> ec.EllipticCurvePrivateKey:
    """Made from the site's secret key, so that every process has the same one."""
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


def send(user: User, text: str, url: str, topic: str) -> None:
    """A later message on a topic replaces an earlier one. Raises if it is worth trying again."""
    signed_in = Session.objects.filter(expire_date__gt=timezone.now()).values("pk")
    user.push_subscriptions.exclude(session_key__in=signed_in).delete()
    message, failure = json.dumps({"text": text, "url": url, "topic": topic}), None
    for subscription in user.push_subscriptions.all():
        try:
            _post(subscription, message, topic)
        except (WebPushException, requests.RequestException) as error:
            status = getattr(error.response, "status_code", None)
            if status in (401, 403, 404, 410):  # expired, or made for another key
                subscription.delete()
            else:
                failure = ConnectionError(
                    f"A push service failed: {status or type(error).__name__}"
                )
    if failure:
        raise failure


def _post(subscription: PushSubscription, message: str, topic: str) -> None:
    if not is_known_service(subscription.endpoint):  # the owner may have changed the list
        subscription.delete()
        return
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    site = settings.SITE_URL if settings.SITE_URL.startswith("https:") else ""
    with requests.Session() as session:
        session.max_redirects = 0  # a redirect could lead anywhere
        webpush(
            {"endpoint": subscription.endpoint, "keys": keys},
            message,
            vapid_private_key=Vapid(_private_key()),
            vapid_claims={"sub": re.sub(r":\d+$", "", site) or "mailto:cards@localhost"},
            headers={"Topic": topic},
            ttl=KEEP_FOR,
            timeout=10,
            requests_session=session,
        )
