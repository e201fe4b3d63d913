"""A finished game's review, which is its replay with the findings on the board."""

from functools import partial

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.requests import Request
from games.bots.catalogue import BOTS
from games.matches.queries import access
from games.matches.queries.replay import Replay
from games.matches.screens.replay import beside
from games.matches.views.common import (
    LoginNeeded,
    player,
    refusals_told,
    visible_match,
    whole_number,
)
from games.matches.views.help_marks import note_shown
from games.matches.views.replay import show_replay
from games.models import Match, Seat, Unreplayable
from games.reviews.actions import practice, reviews
from games.reviews.screens.review import opening_step, review_board
from games.rules import Message
from games.words import say


@never_cache
def review(request: Request, match_id: str, side: int | None = None) -> HttpResponse:
    """`side` is the seat whose chances and choices are shown, if not the viewer's."""
    match = visible_match(request, match_id)
    if why_not := access.why_no_review(match):
        if match.is_over and BOTS[match.game].reviewer:
            raise PermissionDenied(say(why_not))
        messages.info(request, say(why_not))
        return redirect(match)
    seat, shown = access.seat_of(match, request.user), _side(request, match, side)
    if request.method == "POST":
        if not request.user.is_authenticated:
            raise LoginNeeded(request.path)
        with refusals_told(request):
            reviews.ask_for_chances(match, request.user)
        return redirect(request.path)
    draw = partial(
        review_board, side=shown, shown=max(whole_number(request.GET.get("show")) or 0, 0)
    )
    if request.htmx and "findings" in request.GET:
        board = draw(Replay(match, seat, 0), request.path)
        response = render(request, "reviews/findings.html", {"replay": board})
    else:
        response = show_replay(
            request, match, seat, partial(beside, match, seat), draw, partial(opening_step, shown)
        )
    note_shown(request, response, match)
    return response


@require_POST
def practise(request: Request, match_id: str) -> HttpResponse:
    match = visible_match(request, match_id)
    if not access.may_be_practised(match):
        raise PermissionDenied(
            say(Message("A game can be tried again once nobody is playing its deal."))
        )
    side = _side(request, match, whole_number(request.POST.get("seat")))
    step = min(max(whole_number(request.POST.get("ply")) or 0, 0), match.step)
    user = player(request, match.get_absolute_url())
    try:
        with refusals_told(request):
            return redirect(practice.try_from(match, user, step, side.number))
    except Unreplayable:
        return redirect("replay", match.pk)  # which says why
    return redirect("review_side", match.pk, side.number)


def _side(request: Request, match: Match, number: int | None) -> Seat:
    if number is None:
        people = (seat for seat in match.seating if seat.user)
        return access.seat_of(match, request.user) or next(people)
    if not 0 <= number < len(match.seating):
        raise Http404
    return match.seating[number]
