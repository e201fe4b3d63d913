"""Starting a match, and joining one."""

from http import HTTPStatus

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.rates import TooOften
from accounts.requests import Request, UserRequest
from games.actions import start
from games.actions.changes import Refused
from games.forms import NewMatchForm
from games.models import Match
from games.queries import access, matches
from games.rules import GAMES
from games.views.common import LoginNeeded, refusals_told

REMEMBERED = ("days", "starts")  # besides the house rules


@login_required
def new_match(request: UserRequest) -> HttpResponse:
    posting = request.method == "POST"
    asked = (request.POST if posting else request.GET).dict()
    rules = GAMES.get(asked.get("game", "").strip().lower() or next(iter(GAMES)))
    if not rules:
        raise BadRequest(f"The games here are {' and '.join(GAMES)}.")
    usual = request.user.last_choices.get(rules.key, {})
    if "usual" in asked:  # a one-click start, under the house rules last chosen
        asked = usual | asked
    form = NewMatchForm.for_game(rules, asked if posting else None, initial=usual | asked)
    if form.is_valid():
        try:
            match = start.create(request.user, form.terms(), form.chosen_deal())
        except (Refused, TooOften) as refusal:
            form.add_error(None, str(refusal))
        else:
            kept = {*form.options, *REMEMBERED} & asked.keys() & form.fields.keys()
            request.user.remember(rules.key, usual | {key: form.cleaned_data[key] for key in kept})
            return redirect(match)
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return render(request, "games/new.html", {"form": form, "rules": rules}, status=status)


@never_cache
def invitation(request: Request, token: str) -> HttpResponse:
    match = get_object_or_404(Match, token=token)
    if access.seat_of(match, request.user):
        return redirect(match)
    if request.method == "POST":
        if not request.user.is_authenticated:
            raise LoginNeeded(request.path)
        with refusals_told(request):
            return redirect(start.accept(match.pk, request.user))
        return redirect(request.path)
    context = {
        "match": match,
        "host": match.seating[0],
        "closed": access.why_not_joinable(match, request.user),
    }
    return render(request, "games/invitation.html", context)


@require_POST
@login_required
def decline(request: UserRequest, token: str) -> HttpResponse:
    with refusals_told(request):
        start.decline(get_object_or_404(Match, token=token).pk, request.user)
    return redirect("home")


@require_safe
def lobby(request: Request) -> HttpResponse:
    context = {"invitations": matches.lobby(), "on_show": matches.on_show()}
    return render(request, "games/lobby.html", context)
