from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.requests import Request, UserRequest
from games.actions import blocks, holidays
from games.forms.players import GameFilterForm, HolidayForm
from games.models import Rating
from games.queries import matches, players
from games.rules import GAMES
from games.screens.rows import pager_of, seat_rows
from games.views.common import refusals_told


@require_safe
def profile(request: Request, username: str) -> HttpResponse:
    player = get_object_or_404(User.objects.named(username), is_active=True)
    viewer = request.user
    form = GameFilterForm(request.GET)
    games = matches.finished(player, viewer, **(form.cleaned_data if form.is_valid() else {}))
    page = Paginator(games, 20).get_page(request.GET.get("page"))
    context = {
        "player": player,
        "score": players.score(player),
        "head_to_head": viewer.is_authenticated
        and viewer != player
        and players.score(viewer, player),
        "rating": Rating.objects.filter(user=player, matches__gt=0).first(),
        "rating_history": players.rating_history(player),
        "solo_games": [
            (rules, players.solo_statistics(player, rules.key))
            for rules in GAMES.values()
            if rules.seats == 1
        ],
        "blocked": viewer.is_authenticated and viewer.blocks.filter(blocked=player).exists(),
        "form": form,
        "rows": seat_rows(page),
        "pager": pager_of(page),
    }
    return render(request, "games/profile.html", context)


@require_safe
def leaderboard(request: Request) -> HttpResponse:
    context = {
        "established": players.leaderboard(provisional=False),
        "provisional": players.leaderboard(provisional=True),
        "matches_needed": Rating.PROVISIONAL_MATCHES,
    }
    return render(request, "games/leaderboard.html", context)


@login_required
def holiday(request: UserRequest) -> HttpResponse:
    form = HolidayForm(request.POST or None)
    if "end" in request.POST:
        holidays.end(request.user)
    elif form.is_valid():
        with refusals_told(request):
            holidays.start(request.user, form.cleaned_data["days"])
    else:
        context = {"form": form, "days_left": players.holiday_days_left(request.user)}
        return render(request, "games/holiday.html", context)
    return redirect("holiday")


@require_POST
@login_required
def block(request: UserRequest, username: str) -> HttpResponse:
    other = get_object_or_404(User.objects.named(username).exclude(pk=request.user.pk))
    if "off" in request.POST:
        blocks.unblock(request.user, other)
        messages.success(request, f"{other} is no longer blocked.")
    else:
        blocks.block(request.user, other)
        messages.success(request, f"{other} is blocked. Matches that you have begun go on.")
    return redirect(other)
