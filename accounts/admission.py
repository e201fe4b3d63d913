"""Who gets in: not the suspended, nor strangers to a private site, nor guests where none play."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from accounts import guests
from accounts.middleware import is_htmx
from accounts.models import SignUpPolicy, User

# These stay open to whoever is shut out.
THEIR_OWN = ("account_logout", "export", "close_account", "unsubscribe", "language")
THEIR_CHILDRENS = ("who_is_playing", "export_child", "close_child")
SMALL_PRINT = ("privacy", "contact")
OPEN_TO_THE_SUSPENDED = ("suspended", *THEIR_OWN, *THEIR_CHILDRENS, *SMALL_PRINT)
OPEN_TO_STRANGERS = (
    *("health", "manifest", "service_worker"),
    *("join", "join_club", "unsubscribe", "language", "carry_on", "child_way_in"),
    *SMALL_PRINT,
)

# Sent with a `request`. A receiver answers True if that holds a link as good as a sign-up link.
asked_for_a_link = Signal()


def lets_in(user: User | AnonymousUser) -> bool:
    """Says whether this visitor may see anything beyond the pages for logging in."""
    if not isinstance(user, User):
        return not SignUpPolicy.is_private()
    return user.is_active and not user.is_suspended and (not user.is_guest or guests.are_welcome())


class AdmissionMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, *args: Any) -> HttpResponse | None:
        user, page = request.user, request.resolver_match and request.resolver_match.url_name
        for_logging_in = view.__module__.startswith("allauth.") and not _is_a_logout(request, page)
        if isinstance(user, User):
            may_log_in = user.is_guest and for_logging_in and page != "account_signup"
            if user.is_suspended and not may_log_in:
                return None if page in OPEN_TO_THE_SUSPENDED else _to_the_suspension(request)
            if not user.is_guest or (page in THEIR_OWN and not for_logging_in):
                return None
            if not for_logging_in and guests.are_welcome():
                return None
            # allauth turns away anyone who is signed in. Whoever logs in may claim these games.
            request.guest, request.user = user, AnonymousUser()  # type: ignore[attr-defined]
        if view.__module__.startswith("allauth.") or page in OPEN_TO_STRANGERS:
            return None
        if lets_in(request.user):
            return None
        return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")


def _is_a_logout(request: HttpRequest, page: object) -> bool:
    """allauth's Cancel buttons post to the same address, but only to drop a login half made."""
    return page == "account_logout" and request.POST.get("next") != reverse("account_login")


def _to_the_suspension(request: HttpRequest) -> HttpResponse:
    if request.method == "GET" and not is_htmx(request):
        return redirect("suspended")
    return HttpResponse(status=403, headers={"HX-Redirect": reverse("suspended")})
