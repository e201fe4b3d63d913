from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts.requests import Request, UserRequest
from games.matches.views.common import check_visible, player, refusals_told
from games.models import Match
from games.rules import GAMES, Message
from games.words import say
from puzzles.actions import attempts
from puzzles.finding import GAMES_WITH_PUZZLES


@require_http_methods(["GET", "HEAD", "POST"])
def puzzles(request: Request) -> HttpResponse:
    if request.method != "POST":
        return render(
            request, "puzzles/puzzles.html", {"choices": [GAMES[key] for key in GAMES_WITH_PUZZLES]}
        )
    game = request.POST.get("game", "").strip().lower()
    if game and game not in GAMES_WITH_PUZZLES:
        raise BadRequest(say(Message("That game has no puzzles.")))
    user = player(request, request.path)
    with refusals_told(request):
        return redirect(attempts.deal_next(user, [game] if game else [*GAMES_WITH_PUZZLES]))
    return redirect("puzzles")


@require_POST
def again(request: UserRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id, is_puzzle=True)
    check_visible(request, match)
    with refusals_told(request):
        match = attempts.try_again(match, request.user, is_shown="answer" in request.POST)
    return redirect(match)
