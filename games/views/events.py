"""The daily deal, and races."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from accounts.rates import TooOften
from accounts.requests import Request, UserRequest
from games.actions import events as actions
from games.actions import notices
from games.actions.changes import Refused
from games.forms.start import RaceForm
from games.models import Entrant, Event, Match
from games.queries import access, events
from games.queries.results import why_void
from games.rules import GAMES
from games.views.common import LoginNeeded, player, refusals_told


@never_cache
def daily(request: Request) -> HttpResponse:
    return _page(request, actions.daily(timezone.now().date()))


@never_cache
def event(request: Request, event_id: str) -> HttpResponse:
    found = get_object_or_404(Event, pk=event_id)
    if access.may_see_event(found, request.user):
        return _page(request, found)
    if request.htmx:  # a page that was open when its player left the race
        return HttpResponseClientRedirect(reverse("home"))
    if request.user.is_authenticated:
        raise PermissionDenied(
            "This deal isn't open yet." if found.day else "You are not in this race."
        )
    raise LoginNeeded(request.path)


def _page(request: Request, event: Event) -> HttpResponse:
    if request.method == "POST":
        with refusals_told(request):
            entrant = player(request, request.path, guest_will_do=True)
            return redirect(actions.enter(event.pk, entrant))
        return redirect(request.path)
    user = request.user
    own = event.entrants.filter(user=user.pk or 0).select_related("match").first()
    if own and not request.htmx:
        notices.mark_seen(own.user, event)
    context = {
        "event": event,
        "may_leave": own and event.is_open and not event.day,
        "unplaced": _why_unplaced(own) if own and not own.user.is_guest else "",
        "own": own,
        "standings": events.standings(event, own),
        "streak": event.day and user.is_authenticated and events.daily_streak(user),
        "day_before": event.day and Event.objects.filter(day=event.day - timedelta(days=1)).first(),
    }
    return render(request, "games/event.html", context)


def _why_unplaced(own: Entrant) -> str:
    if not own.match or events.place_of(own.match):
        return ""
    if own.match.ending == Match.Ending.VOID:
        return (
            f"Your attempt is void, and has no place. {why_void(own.match, own.match.seating[0])}"
        )
    if not own.ranked:
        return "You began this deal as a guest, so your attempt has no place. Tomorrow's will."
    return "You will have a place once you have made a move."


@login_required
def leave_race(request: UserRequest, event_id: str) -> HttpResponse:
    race = get_object_or_404(Event, pk=event_id, day=None)
    if not access.may_see_event(race, request.user):
        messages.info(request, "You are not in that race.")
        return redirect("home")
    if request.method != "POST":
        return render(request, "games/leave_race.html", {"event": race})
    with refusals_told(request):
        actions.leave(race.pk, request.user)
        messages.success(request, "You have left the race.")
    return redirect("home")


@login_required
def new_race(request: UserRequest) -> HttpResponse:
    host = player(request, request.path, guest_will_do=False)
    form = RaceForm(GAMES[Event.GAME], request.POST if request.method == "POST" else None)
    if form.is_valid():
        rivals = [rival for rival in form.cleaned_data["rivals"] if rival != host] or [host]
        try:
            return redirect(
                actions.start_race(host, rivals, int(form.cleaned_data["days"]), form.options)
            )
        except (Refused, TooOften) as refusal:
            form.add_error(None, str(refusal))
    return render(request, "games/new_race.html", {"form": form})
