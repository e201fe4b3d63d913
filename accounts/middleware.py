from collections.abc import Callable
from contextlib import suppress
from functools import cache
from urllib.parse import unquote, urlsplit
from zoneinfo import available_timezones

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import patch_vary_headers

from accounts import languages
from accounts.models.user import ZONE_FIELDS, User, is_offered, today, written_for

Handler = Callable[[HttpRequest], HttpResponse]

known_zones = cache(available_timezones)


def time_zone(get_response: Handler) -> Handler:
    """Unless the player has fixed a zone, follows the browser's, and keeps it for mail."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user = request.user
        zone = unquote(request.COOKIES.get("tz", ""))
        if zone not in known_zones() or (user.is_authenticated and user.time_zone_is_fixed):
            zone = user.time_zone if user.is_authenticated else "UTC"
        elif user.is_authenticated and not (user.is_in(zone) or is_htmx(request)):
            user.move_to(zone)
            user.save(update_fields=ZONE_FIELDS)
        with timezone.override(zone):
            return get_response(request)

    return middleware


def language(get_response: Handler) -> Handler:
    """Unless the player has fixed a language, follows the browser's, and keeps it for mail."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user = request.user
        if user.is_authenticated:
            wanted = user.fixed_language or languages.asked_for(request) or user.language
            # A choice that is no longer offered is kept, in case it comes back.
            if wanted != user.language and not (user.language_is_fixed or is_htmx(request)):
                user.language = wanted
                unfixed = User.objects.filter(pk=user.pk, language_is_fixed=False)
                unfixed.update(language=wanted)  # it may have been fixed since this request began
            if is_offered(wanted):
                languages.speak(request, wanted)
        response = get_response(request)
        patch_vary_headers(response, ["Cookie"])  # LocaleMiddleware adds Accept-Language
        return response

    return middleware


def reader(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        with written_for(request.user):
            return get_response(request)

    return middleware


def whole_page_login(get_response: Handler) -> Handler:
    """Takes the whole page to the login form and back, where htmx would swap the form in."""
    login = reverse("account_login")

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if is_htmx(request) and response.get("Location", "").startswith(login):
            page = "/"
            with suppress(ValueError):
                page = urlsplit(request.headers.get("HX-Current-URL", page)).path
            return HttpResponse(status=403, headers={"HX-Redirect": redirect_to_login(page).url})
        return response

    return middleware


def visits(get_response: Handler) -> Handler:
    """Notes the day on which someone was last here, and keeps them signed in from then."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user = request.user
        if user.is_authenticated and user.last_seen < today() and not is_htmx(request):
            user.last_seen = today()
            user.save(update_fields=["last_seen"])
            request.session.modified = True
        return get_response(request)

    return middleware


def is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers
