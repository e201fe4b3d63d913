"""The table, and what is done beside the board."""

from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.rates import TooOften
from accounts.requests import Request, UserRequest
from games.actions import chat as chatting
from games.actions import clocks, endings, notices, start
from games.actions.changes import Refused, Stale, own_seat
from games.forms.players import MessageForm
from games.models import Match, Seat
from games.queries import access, chat, history, results
from games.queries.board import board_for
from games.queries.log import absence_of
from games.views.common import check_visible, refusals_told, shareable, visible_match, whole_number


@require_safe
@never_cache
def table(request: Request, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    seat = access.seat_of(match, request.user)
    if not seat and access.is_on_offer(match, request.user):
        return redirect(match.get_invitation_url())
    check_visible(request, match)
    if seat and seat.user and not request.htmx:
        notices.mark_seen(seat.user, match)
    board = board_for(match, seat, picked=request.GET.get("pick", ""))
    board.absence = absence_of(seat) if seat else None
    context = {
        "match": match,
        "seat": seat,
        "board": board,
        "aids": match.nearest_rules.aids(match.options) if seat and match.is_playing else (),
        "coachable": [
            each
            for each in match.seating
            if seat and each.user_id == seat.user_id and access.may_have_coach(match)
        ],
        "has_solver": access.may_use_solver(match),
        "revealed": access.deal_is_revealed(match),
        "invitation": shareable(request, match.get_invitation_url()) if match.is_waiting else "",
        **(_chat(seat, MessageForm()) if seat else {}),
    }
    return render(request, "games/table.html", context)


@require_POST
def presence(request: UserRequest, match_id: str) -> HttpResponse:
    visible_match(request, match_id)
    here, seen = request.POST.get("here") == "yes", whole_number(request.POST.get("ply")) or 0
    clocks.report_presence(match_id, request.user, here=here, seen_ply=seen)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def resign(request: UserRequest, match_id: str) -> HttpResponse:
    match = visible_match(request, match_id)
    seat = own_seat(match, request.user)
    if request.method == "POST":
        with refusals_told(request):
            try:
                endings.resign(match_id, request.user, whole_number(request.POST.get("ply")))
            except Stale:
                return _ask_again(request)
    elif match.is_playing:
        return render(request, "games/resign.html", _stakes(seat))
    return redirect(match)


def restart(request: UserRequest, match_id: str) -> HttpResponse:
    match = visible_match(request, match_id)
    seat = own_seat(match, request.user)
    if request.method != "POST":
        return render(request, "games/restart.html", _stakes(seat))
    with refusals_told(request):
        try:
            match = start.restart(match_id, request.user, whole_number(request.POST.get("ply")))
        except Stale:
            return _ask_again(request)
    return redirect(match)


@require_POST
def rematch(request: UserRequest, match_id: str) -> HttpResponse:
    match = visible_match(request, match_id)
    with refusals_told(request):
        match = start.rematch(own_seat(match, request.user).match_id, request.user)
    return redirect(match)


@require_POST
def cancel(request: UserRequest, match_id: str) -> HttpResponse:
    match = visible_match(request, match_id)
    with refusals_told(request):
        start.withdraw(match_id, request.user)
        return redirect("home")
    return redirect(match)


@login_required
@never_cache
def conversation(request: UserRequest, match_id: str) -> HttpResponse:
    match = visible_match(request, match_id)
    seat = own_seat(match, request.user)
    form = MessageForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            chatting.say(match, request.user, form.cleaned_data["text"])
        except (Refused, TooOften) as refusal:
            form.add_error("text", str(refusal))
        else:
            if not request.htmx:
                return redirect(f"{match.get_absolute_url()}#chat")
            form = MessageForm()
    template = "games/chat.html" if request.htmx else "games/chat_page.html"
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return render(request, template, {"match": match, **_chat(seat, form)}, status=status)


def _ask_again(request: UserRequest) -> HttpResponse:
    messages.error(request, "The game has moved on since you were asked, so nothing was done.")
    return redirect(request.path)


def _stakes(seat: Seat) -> dict[str, object]:
    match = seat.match
    both_moved = all(history.has_moved(match, each.pk) for each in match.seating)
    cost = _cost_of_leaving(seat, both_moved=both_moved)
    # Where a move would change the cost, the answer holds only for this position.
    return {
        "match": match,
        "cost": cost,
        "may_change": match.is_solo or (match.rated and not both_moved),
    }


def _cost_of_leaving(seat: Seat, *, both_moved: bool) -> str:
    match = seat.match
    if not match.is_playing:
        return ""
    if seat.opponent and match.is_rated_in_lobby and not both_moved:
        return (
            f"{seat.opponent.name} will win. You have not both moved, so no rating will change. "
            f"Leaving {access.MAX_NO_SHOWS} matches so early pauses your rated play in the lobby."
        )
    if seat.opponent:
        return f"{seat.opponent.name} will win."
    if not both_moved:
        return "You haven't moved yet, so it won't count."
    if results.certain_win(match):
        return "This game is as good as won, and will count as a win."
    if match.event_id:
        return "Your attempt ends here. Its cards and moves so far decide your place."
    return "This attempt will count as lost. To keep it, just leave: it waits on your home page."


def _chat(seat: Seat, form: MessageForm) -> dict[str, object]:
    return {
        "seat": seat,
        "chat_form": form,
        "chat_closed": chat.why_closed(seat),
        "conversation": chat.conversation(seat) if seat.match.is_between_people else [],
    }
