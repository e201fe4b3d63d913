"""The home page, and the other ways of hearing what is waiting."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.requests import Request, UserRequest
from games.actions import notices
from games.queries import inbox, matches
from games.rules import GAMES, Message
from games.rules.examples import SHOWCASE
from games.rules.messages import YOU
from games.screens.felt import Felt, stylesheet_of
from games.screens.home import home_of, starters
from games.screens.rows import pager_of
from games.words import say


@require_safe
@never_cache
def home(request: Request) -> HttpResponse:
    if request.user.is_authenticated:
        context = {"home": home_of(request.user), "starters": starters()}
        return render(request, "games/home.html", context)
    view = SHOWCASE.after(len(SHOWCASE.steps))[0]
    felt = Felt(GAMES[SHOWCASE.game], view, YOU, Message("Opponent"))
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


@require_safe
@login_required
@never_cache
def alerts(request: UserRequest) -> HttpResponse:
    """The counts in the header, with the latest notice for the page to show if it is new."""
    latest = inbox.listed(request.user).filter(read=False).first()
    return render(request, "games/alerts.html", {"latest": latest and inbox.line_for(latest)})


@require_safe
@login_required
@never_cache
def inbox_page(request: UserRequest) -> HttpResponse:
    page = Paginator(inbox.listed(request.user), 30).get_page(request.GET.get("page"))
    lines = [inbox.line_for(notice) for notice in page]
    notices.mark_read(request.user)
    return render(request, "games/inbox.html", {"pager": pager_of(page), "lines": lines})
