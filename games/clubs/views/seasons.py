from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.requests import UserRequest
from games.clubs.actions import seasons as actions
from games.clubs.forms import SeasonForm
from games.clubs.queries import clubs, seasons
from games.clubs.screens import questions
from games.clubs.screens.season import season_for, who_would_play
from games.clubs.views.clubs import own_club
from games.clubs.views.organising import organised_club
from games.matches.views.common import ask, refusals_on, refusals_told, status_of
from games.models import Season
from games.notifications.actions import notices
from games.rules import Message
from games.words import say

LENGTHS = ("times_round", "rounds")  # Each kind of season has one, and keeps the other for later.


@require_safe
@login_required
@never_cache
def season(request: UserRequest, club_id: str, season_id: str) -> HttpResponse:
    club = own_club(request, club_id)
    found = get_object_or_404(club.seasons, pk=season_id)
    if found.called_off:
        messages.info(request, say(Message("That season was called off.")))
        return (HttpResponseClientRedirect if request.htmx else redirect)(club.get_absolute_url())
    if not request.htmx:
        notices.mark_seen(request.user, found)
    return render(request, "clubs/seasons/season.html", {"season": season_for(found, request.user)})


@login_required
def new_season(request: UserRequest, club_id: str) -> HttpResponse:
    club = organised_club(request, club_id)
    if begun := seasons.under_way(club):
        messages.info(
            request, say(Message("This season is under way. The next can start once it has ended."))
        )
        return redirect(begun)
    posting = request.method == "POST"
    asked = request.POST if posting else request.GET
    if "choose" in request.POST:
        return _with_another_game(request)
    games = seasons.games_for_seasons()
    game = asked.get("game", "").strip().lower()
    rules = games.get(game) or next(iter(games.values()))

    available = clubs.available(clubs.members_of(club))
    if not posting and len(available) < Season.FEWEST_PLAYERS:
        messages.info(request, say(seasons.why_not_among(len(available))))
        return redirect(club)
    initial = {name: asked.getlist(name) if name == "players" else asked[name] for name in asked}
    form = SeasonForm(rules, available, asked if posting else None, initial=initial)
    if posting and game not in ("", rules.key):
        form.add_error(
            None, say(Message("There are no seasons of that game. Choose one of those above."))
        )
    if form.is_valid():
        terms = rules.key, form.options, *form.length
        with refusals_on(form):
            return redirect(actions.start(club, request.user, *terms, form.picked))
    context = {
        "form": form,
        "choices": [(each, "page" if each is rules else "false") for each in games.values()],
        "who": who_would_play(available, is_alone=rules.seats == 1),
        "kept": [
            (name, asked[name]) for name in LENGTHS if name in asked and name not in form.fields
        ],
    }
    return render(request, "clubs/seasons/new_season.html", context, status=status_of(form))


def _with_another_game(request: UserRequest) -> HttpResponse:
    """Comes back to the form with everything else as it had been filled in."""
    chosen = request.POST.copy()
    chosen["game"] = request.POST["choose"]
    for name in ("choose", "csrfmiddlewaretoken"):
        chosen.pop(name, None)
    return redirect(f"{request.path}?{chosen.urlencode()}")


@login_required
def end(request: UserRequest, club_id: str, season_id: str) -> HttpResponse:
    found = get_object_or_404(organised_club(request, club_id).seasons, pk=season_id)
    if request.method != "POST":
        return ask(request, questions.before_ending(found))
    with refusals_told(request):
        actions.end_as_it_stands(found, request.user)
    return redirect(found)


@login_required
def call_off(request: UserRequest, club_id: str, season_id: str) -> HttpResponse:
    found = get_object_or_404(organised_club(request, club_id).seasons, pk=season_id)
    if request.method != "POST":
        return ask(request, questions.before_calling_off(found))
    with refusals_told(request):
        actions.call_off(found, request.user)
    return redirect(found)
