from contextlib import suppress
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.requests import Request, UserRequest
from common.rates import TooOften
from games.casual import queries
from games.casual.actions import saving, spares
from games.casual.screens.game import game_for
from games.casual.screens.offline import offline_for, to_keep
from games.matches.actions.changes import Refused, own_seat
from games.matches.forms.start import NewMatchForm
from games.matches.views.common import whole_number
from games.matches.views.moves import on_the_board, seen_ply
from games.models import Match
from games.rules import GAMES
from games.words import say


@require_safe
@never_cache
@login_required
def game(request: UserRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    own_seat(match, request.user)
    if not match.is_casual:
        raise PermissionDenied
    return JsonResponse(game_for(match))


@on_the_board
def save(request: UserRequest, match_id: str) -> Match:
    entries, seconds = request.POST.get("entries", "").split(), request.POST.get("seconds")
    return saving.save(
        match_id, request.user, seen_ply(request), entries, whole_number(seconds) or 0
    )


@require_POST
@login_required
def branch(request: UserRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    try:
        return JsonResponse(game_for(saving.branch(match.pk, request.user)))
    except (Refused, TooOften) as refusal:
        return JsonResponse({"refusal": say(refusal)}, status=429)


@require_safe
@never_cache
def offline(request: Request) -> HttpResponse:
    return render(request, "casual/offline.html", {"offline": offline_for(request.user)})


@require_POST
def keep(request: Request) -> HttpResponse:
    if isinstance(user := request.user, User) and (key := queries.last_played(user)):
        usual = user.last_choices.get(key, {})
        form = NewMatchForm.for_game(GAMES[key], usual)
        if form.is_valid():
            kind = urlencode(sorted({"game": key, **form.cleaned_data}.items()))
            with suppress(Refused, TooOften):  # The games under way are still worth keeping.
                spares.stock_up(user, form.terms(), kind, form.chosen_deal)
    return JsonResponse(to_keep(user, request.POST.get("looks", "")), safe=False)
