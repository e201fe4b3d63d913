"""What is done on the board. Each answers htmx with the board, and a plain form with a redirect."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.requests import Request, UserRequest
from common.rates import TooOften
from games import live
from games.matches.actions import clocks, coaching, play, searches, tips
from games.matches.actions.changes import Refused, Stale, own_seat
from games.matches.queries import access
from games.matches.screens.board import Board, board_for, stamp_of, trouble_with
from games.matches.screens.replies import pushed_to, reply_with
from games.matches.views import waiting_taps
from games.matches.views.common import LoginNeeded, visible_match, whole_number
from games.models import Match, Unreplayable
from games.rules import Message
from games.words import say

STATUSES = {Stale: HTTPStatus.CONFLICT, TooOften: HTTPStatus.TOO_MANY_REQUESTS}


def board_response(board: Board, status: int = HTTPStatus.OK) -> HttpResponse:
    return HttpResponse(reply_with(board), status=status)


def on_the_board(act: Callable[[UserRequest, str], Match]) -> Callable[..., HttpResponse]:
    @require_POST
    @wraps(act)
    def view(request: UserRequest, match_id: str) -> HttpResponse:
        if not request.user.is_authenticated:
            raise LoginNeeded(reverse("table", args=[match_id]))
        reason, status = "", HTTPStatus.OK
        try:
            with live.with_boards() as boards:
                match = act(request, match_id)
                other = own_seat(match, request.user).opponent
                if match.is_between_people and other and other.user_id and other.has_arrived:
                    boards[other.user_id] = pushed_to(other)  # while the match is in hand
        except Match.DoesNotExist:
            raise Http404 from None
        except (Refused, TooOften, Unreplayable) as error:
            match = get_object_or_404(Match, pk=match_id)
            reason = trouble_with(error) if isinstance(error, Unreplayable) else say(error)
            status = STATUSES.get(type(error), HTTPStatus.UNPROCESSABLE_ENTITY)
        seat = own_seat(match, request.user)
        if request.htmx:
            return board_response(board_for(match, seat, refusal=reason), status)
        if reason:
            messages.error(request, say(reason))
        return redirect(match)

    return view


def seen_ply(request: Request) -> int:
    ply = whole_number(request.POST.get("ply"))
    if ply is None:
        raise Refused(Message("That request didn't say which position it was made from (ply)."))
    return ply


@require_POST
def move(request: UserRequest, match_id: str) -> HttpResponse:
    followed: list[str] = []

    @on_the_board
    def make(request: UserRequest, match_id: str) -> Match:
        user, founded = request.user, whole_number(request.POST.get("founded"))
        match = play.make_move(
            match_id, user, request.POST.get("move", ""), seen_ply(request), founded
        )
        if tip := request.POST.get("tip"):
            tips.note_as_said(match, user, tip)
        for tap in request.POST.getlist("then")[: waiting_taps.MOST]:
            seat = own_seat(match, user)
            # On one device, what waits was not meant for the next player.
            is_theirs = seat.is_to_move and str(seat.number) == request.POST.get("seat")
            if not (is_theirs and (text := waiting_taps.move_meant_by(tap, seat))):
                break
            match = play.make_move(match_id, user, text, seat.ply)
            followed.append(text)
        return match

    response = make(request, match_id)
    response["Followed"] = len(followed)
    return response


@on_the_board
def finish(request: UserRequest, match_id: str) -> Match:
    return play.finish(match_id, request.user, seen_ply(request))


@on_the_board
def aids(request: UserRequest, match_id: str) -> Match:
    return play.set_aids(
        match_id, request.user, request.POST.getlist("aid"), is_ahead="ahead" in request.POST
    )


@on_the_board
def stop_tips(request: UserRequest, match_id: str) -> Match:
    return tips.stop(match_id, request.user)


@on_the_board
def hint(request: UserRequest, match_id: str) -> Match:
    ply = seen_ply(request) if "ply" in request.POST else None
    return coaching.ask_for_hint(match_id, request.user, ply)


@on_the_board
def coach(request: UserRequest, match_id: str) -> Match:
    return coaching.set_coach(match_id, request.user, request.POST.getlist("seat"))


@on_the_board
def outlook(request: UserRequest, match_id: str) -> Match:
    return searches.ask_for_outlook(match_id, request.user, seen_ply(request))


@on_the_board
def go_back(request: UserRequest, match_id: str) -> Match:
    return searches.go_back(match_id, request.user, seen_ply(request))


@on_the_board
def show_how(request: UserRequest, match_id: str) -> Match:
    return searches.show_how(match_id, request.user, seen_ply(request))


@on_the_board
def more_time(request: UserRequest, match_id: str) -> Match:
    return clocks.give_more_time(match_id, request.user)


@require_safe
@never_cache
def board(request: Request, match_id: str) -> HttpResponse:
    match = visible_match(request, match_id)
    seat = access.seat_of(match, request.user)
    if request.GET.get("unless") == stamp_of(match, seat):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return board_response(board_for(match, seat))
