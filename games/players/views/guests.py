"""A guest's secret way back to their games, from any browser."""

from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import guests
from accounts.login import shared_browser
from accounts.models import User
from accounts.requests import Request, UserRequest
from games import live
from games.matches.queries import matches
from games.matches.views.common import shareable
from games.rules import Message
from games.words import say


@never_cache
def way_back(request: Request, guest_id: int, proof: str) -> HttpResponse:
    guest = guests.at_the_end_of(guest_id, proof) if guests.are_welcome() else None
    is_signed_in = request.user.is_authenticated
    if "app" in request.GET and (is_signed_in or not guest):  # it starts here every time
        return redirect("home")
    if not guest:
        return render(request, "players/way_back_ended.html", status=HTTPStatus.NOT_FOUND)
    if request.user == guest:
        return _to_their_games(guest)
    if request.method == "POST" and (not is_signed_in or "instead" in request.POST):
        return _carry_on_as(request, guest)
    return render(request, "players/way_back.html", {"guest": guest})


@require_POST
def carry_on(request: Request, guest_id: int) -> HttpResponse:
    """Signs in a guest whom this browser remembers from before somebody else logged in."""
    guest = next((each for each in shared_browser.remembered(request) if each.pk == guest_id), None)
    return _carry_on_as(request, guest) if guest else redirect("home")


def _carry_on_as(request: Request, guest: User) -> HttpResponse:
    present = shared_browser.guest_in(request) or request.user
    if isinstance(present, User) and present.is_guest:
        shared_browser.remember(request, present)
    shared_browser.forget(request, guest)
    vars(request).pop("guest", None)  # one guest never takes another's games
    login(request, guest)
    return _to_their_games(guest)


def _to_their_games(guest: User) -> HttpResponse:
    unfinished = list(
        matches.under_way(guest).values_list("match", flat=True).order_by().distinct()[:2]
    )
    return redirect("table", unfinished[0]) if len(unfinished) == 1 else redirect("home")


@login_required
@never_cache
def keep_seat(request: UserRequest) -> HttpResponse:
    guest = request.user
    if not guest.is_guest:
        return redirect("preferences")
    if request.method == "POST":
        guests.renew_way_back(request, guest)
        live.shut_out(guest.pk, reload=False)
        messages.success(
            request, say(Message("This is your new link. The old one no longer works."))
        )
        return redirect("keep_seat")
    context = {"way_back": shareable(request, guests.way_back(guest))}
    return render(request, "players/keep_seat.html", context)
