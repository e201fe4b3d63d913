"""Keeps the sessions of two sites on one host apart, which browsers don't: cookies have no port.

A site at a port of its own keeps its session in a cookie named for that port. It also keeps it
under the usual name, which programs rely on, unless another site has that.
"""

import copy
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.utils import timezone

from accounts.login import devices
from accounts.policy import Right, may
from common.prepared import Blank, prepared

USUAL = settings.SESSION_COOKIE_NAME


@prepared
def _unexpired(key: Blank, now: Blank) -> QuerySet[Session]:
    return Session.objects.filter(pk=key, expire_date__gt=now)


class SessionStore(db.SessionStore):
    """Loads a session faster than Django's. The class's name salts what is stored, so it stays."""

    def load(self) -> dict[str, Any]:
        found = _unexpired(self.session_key, timezone.now())
        return self.decode(found[0].session_data) if found else super().load()

    def cycle_key(self) -> None:
        """A new password, or a guest's login, changes the key. The device is the same."""
        old_key = self.session_key if self.keys() else None
        self.create()
        if old_key and self.session_key:
            devices.move(old_key, self.session_key)
            self.delete(old_key)


def cookie_name(host: str) -> str:
    port = split_domain_port(host)[1]
    return f"{USUAL}_{port}" if port else USUAL


def key_in(cookies: Mapping[str, str], host: str) -> str | None:
    """Finds this site's key. Any of the cookies may be ours, as a site can move to another port."""
    names = (cookie_name(host), USUAL, *(name for name in cookies if name.startswith(f"{USUAL}_")))
    sent = dict.fromkeys(cookies.get(name, "") for name in names)
    keys = [key for key in sent if key.isascii() and key.isalnum()]
    if len(keys) > 1:
        current = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
        keys = sorted(current.values_list("pk", flat=True), key=keys.index)
    return next(iter(keys), None)


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        sent, host = request.COOKIES, request.headers.get("Host", "")
        request.session = SessionStore(key_in(sent, host))
        # From here on, the usual name holds this site's key or nothing.
        request.COOKIES = {name: value for name, value in sent.items() if name != USUAL}
        if request.session.keys() and (key := request.session.session_key):
            request.COOKIES[USUAL] = key
        request.sent_cookies = sent  # type: ignore[attr-defined]

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        own, key = cookie_name(request.headers.get("Host", "")), request.COOKIES.get(USUAL)
        sent: Mapping[str, str] = request.sent_cookies  # type: ignore[attr-defined]
        in_a_browser = "text/html" in request.headers.get("Accept", "")
        if key and sent.get(own) != key and in_a_browser and _is_the_only_way_in(request):
            request.session.modified = True  # which sends it under our own name too
        response = super().process_response(request, response)
        if own != USUAL and (cookie := response.cookies.get(USUAL)):
            response.cookies[own] = copy.copy(cookie)
            response.cookies[own].set(own, cookie.value, cookie.coded_value)
            if sent.get(USUAL) not in (None, key):
                del response.cookies[USUAL]  # it may be another site's
        return response


def _is_the_only_way_in(request: HttpRequest) -> bool:
    user = getattr(request, "user", None)
    return bool(user and user.is_authenticated and not may(user, Right.LOG_IN))
