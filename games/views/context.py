from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from games.queries import inbox, matches
from games.views.common import shareable


def site(request: HttpRequest) -> dict[str, Any]:
    """What the frame of every page shows. Counts are made only if a template asks for them."""
    user = getattr(request, "user", None)
    context: dict[str, Any] = {
        "sends_mail": settings.SENDS_MAIL,
        "site_address": lambda: shareable(request, "/").removesuffix("/"),
    }
    if user and user.is_authenticated:
        context["turns_waiting"] = cache(lambda: matches.waiting_for(user).count())
        context["unread"] = cache(lambda: inbox.unread_count(user))
    return context
