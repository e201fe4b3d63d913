"""Notes who is shown a deck or a winning line. For a visitor, a cookie keeps that for a day."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse

from accounts.models import User
from games.matches.actions import help_marks
from games.models import Match

COOKIE, MOST_KEPT, KEPT_FOR = "watched", 10, timedelta(days=1)


def note_shown(request: HttpRequest, response: HttpResponse, match: Match) -> None:
    if not match.is_solo:
        return
    if isinstance(request.user, User):
        if not match.shown_to.contains(request.user):  # A page that is read again writes nothing.
            help_marks.note_shown([match.pk], request.user)
    elif match.pk not in (watched := _watched(request)):
        latest = ".".join([match.pk, *watched][:MOST_KEPT])
        response.set_cookie(
            COOKIE, latest, KEPT_FOR, secure=request.is_secure(), httponly=True, samesite="Lax"
        )


def note_watched_as_a_visitor(request: HttpRequest, user: User) -> None:
    games = Match.objects.filter(pk__in=_watched(request), kind=Match.Kind.SOLO)
    help_marks.note_shown(games.values_list("pk", flat=True), user)


def _watched(request: HttpRequest) -> list[str]:
    return [each for each in request.COOKIES.get(COOKIE, "").split(".") if each.isalnum()][
        :MOST_KEPT
    ]
