"""The home page, and the way to the next match."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.requests import Request, UserRequest
from games.home.screens import home_of, starters
from games.matches.queries import matches
from games.matches.screens.felt import example_felt, stylesheet_of
from games.rules import GAMES, Message
from games.rules.examples import SHOWCASE
from games.words import say


@require_safe
@never_cache
def home(request: Request) -> HttpResponse:
    if request.user.is_authenticated:
        context = {"home": home_of(request.user), "starters": starters()}
        return render(request, "home/home.html", context)
    view = SHOWCASE.after(len(SHOWCASE.steps))[0]
    felt = example_felt(GAMES[SHOWCASE.game], view)
    tiles = starters(with_daily=True)
    shown = {"felt": felt, "stylesheet": stylesheet_of(SHOWCASE.game), "starters": tiles}
    return render(request, "games/welcome.html", shown)


@require_safe
@login_required
def next_match(request: UserRequest) -> HttpResponse:
    after = request.GET.get("after", "")
    if match_id := matches.next_waiting(request.user, after):
        return redirect("table", match_id)
    who = (
        Message("Nobody else is waiting for you just now.")
        if after
        else Message("Nobody is waiting for you just now.")
    )
    messages.info(request, say(who))
    return redirect("home")
