from collections.abc import Callable
from functools import cache
from urllib.parse import unquote, urlsplit
from zoneinfo import available_timezones

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

Handler = Callable[[HttpRequest], HttpResponse]

_known_zones = cache(available_timezones)


def time_zone(get_response: Handler) -> Handler:
    """Shows times in the zone that the browser reports, and keeps that zone for mail."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user = request.user
        zone = unquote(request.COOKIES.get("tz", ""))
        if zone not in _known_zones():
            zone = user.time_zone if user.is_authenticated else "UTC"
        elif (
            user.is_authenticated and user.time_zone != zone and "HX-Request" not in request.headers
        ):
            user.time_zone = zone
            user.save(update_fields=["time_zone"])
        with timezone.override(zone):
            return get_response(request)

    return middleware


def whole_page_login(get_response: Handler) -> Handler:
    """Takes the whole page to the login form and back, where htmx would swap the form in."""
    login = reverse("account_login")

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if "HX-Request" in request.headers and response.get("Location", "").startswith(login):
            page = urlsplit(request.headers.get("HX-Current-URL", "/")).path
            return HttpResponse(status=403, headers={"HX-Redirect": redirect_to_login(page).url})
        return response

    return middleware
