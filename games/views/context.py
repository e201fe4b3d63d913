from functools import cache
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest

from accounts import guests
from accounts.models import SignUpPolicy
from games.queries import inbox, matches
from games.views.common import shareable


def site(request: HttpRequest) -> dict[str, Any]:
    """What the frame of every page shows. Counts are made only if a template asks for them."""
    user = getattr(request, "user", None)
    context: dict[str, Any] = {
        "sends_mail": settings.SENDS_MAIL,
        "has_guests": cache(guests.are_welcome),
        "is_private": SignUpPolicy.is_private,
        "site_address": lambda: _address(request),
    }
    if user and user.is_authenticated:
        context["turns_waiting"] = cache(lambda: matches.waiting_for(user).count())
        context["unread"] = cache(lambda: inbox.unread_count(user))
    return context


def _address(request: HttpRequest) -> str:
    try:
        return shareable(request, "/").removesuffix("/")
    except DisallowedHost:  # on the page that refuses it
        return str(settings.BASE_URL)
