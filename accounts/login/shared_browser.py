"""A browser that a guest shares with other people, as on a family computer.

Whoever logs in there is asked whether the guest's games are theirs. A guest who is not merged is
remembered in a cookie, which holds what their secret link does.
"""

import re
from typing import Any

from allauth.core import context
from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.translation import gettext

from accounts import guests
from accounts.middleware import Handler
from accounts.models import User

COOKIE = "guests"
MOST_REMEMBERED = 10
_ANSWER = "guest_games"  # in the session, since two-factor login takes another request


class AsksWhoseGames(forms.Form):
    """Adds the question to a form that logs somebody in. A program that gives no answer merges."""

    usual_answer = ""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if guest := guest_in(context.request):
            question = gettext("{guest} has been playing here. Are those games yours?")
            self.fields[_ANSWER] = forms.ChoiceField(
                label=format_html(question, guest=format_html("<bdi>{}</bdi>", guest)),
                choices={
                    "yes": gettext("Yes, add them to my account."),
                    "no": gettext("No, they are somebody else's."),
                },
                initial=self.usual_answer,
                required=False,
                widget=forms.RadioSelect(attrs={"required": True}),
            )

    def clean_guest_games(self) -> str:
        answer = context.request.session[_ANSWER] = str(self.cleaned_data[_ANSWER])
        return answer


def guest_in(request: HttpRequest) -> User | None:
    """Finds the guest whose browser has opened one of the pages for logging in."""
    return getattr(request, "guest", None)


def claims_the_games(request: HttpRequest) -> bool:
    return bool(request.session.get(_ANSWER) != "no")


def remembered(request: HttpRequest) -> list[User]:
    found = (guests.at_the_end_of(int(pk), proof) for pk, proof in _entries(request))
    return list(filter(None, found))


def remember(request: HttpRequest, guest: User) -> None:
    _store(request, [_entry(guest), *_others(request, guest)][:MOST_REMEMBERED])


def forget(request: HttpRequest, guest: User) -> None:
    _store(request, _others(request, guest))


def send_cookie(get_response: Handler) -> Handler:
    """This is middleware because logins happen inside allauth's views."""

    def middleware(request: HttpRequest) -> HttpResponse:
        before = request.COOKIES.get(COOKIE, "")
        response = get_response(request)
        if (after := request.COOKIES.get(COOKIE, "")) != before:
            response.set_cookie(
                COOKIE,
                after,
                max_age=settings.SESSION_COOKIE_AGE if after else 0,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware


def _entry(guest: User) -> tuple[str, str]:
    return str(guest.pk), guests.proof_for(guest)


def _entries(request: HttpRequest) -> list[tuple[str, str]]:
    """Another site on this host may own some entries, so those that mean nothing here are kept."""
    found = re.findall("([0-9]{1,18})-([0-9a-f]{32})", request.COOKIES.get(COOKIE, ""))
    return found[:MOST_REMEMBERED]


def _others(request: HttpRequest, guest: User) -> list[tuple[str, str]]:
    return [entry for entry in _entries(request) if entry != _entry(guest)]


def _store(request: HttpRequest, entries: list[tuple[str, str]]) -> None:
    request.COOKIES[COOKIE] = ".".join(map("-".join, entries))
