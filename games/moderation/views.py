from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import Form
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.requests import UserRequest
from games.clubs.views.clubs import own_club
from games.matches.actions.changes import own_seat
from games.matches.views.common import active_player, refusals_on, visible_match, whole_number
from games.models import ChatMessage, Club, Match, Report
from games.moderation.actions import reports
from games.moderation.forms import ClubReportForm, ReportForm


@login_required
def report_player(request: UserRequest, username: str) -> HttpResponse:
    player = active_player(username)
    return _report(request, player)


@login_required
def report_match(request: UserRequest, match_id: str) -> HttpResponse:
    """Reports `?message=ID`, or the player in `?seat=NUMBER`."""
    match, message = visible_match(request, match_id), None
    if "message" in request.GET:
        own_seat(match, request.user)
        message = get_object_or_404(match.messages, pk=whole_number(request.GET["message"]))
        seat = message.seat
    else:
        seat = get_object_or_404(match.seats, number=whole_number(request.GET.get("seat")))
    if not seat.user:
        raise Http404
    return _report(request, seat.user, match, message)


@login_required
def report_club(request: UserRequest, club_id: str) -> HttpResponse:
    """Reports a club's name, which is also shown to whoever has `?link=TOKEN`."""
    club = Club.objects.filter(pk=club_id, token=request.GET.get("link", "")).first()
    back = club.get_invitation_url() if club else reverse("club", args=[club_id])
    club = club or own_club(request, club_id)
    form = ClubReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid() and _file(
        request, form, club.named_by, reason=Report.Reason.NAME, club=club
    ):
        return redirect(back)
    return render(request, "moderation/report_club.html", {"form": form, "name": str(club)})


def _file(request: UserRequest, form: Form, player: User, **subject: Any) -> bool:
    with refusals_on(form):
        reports.file(request.user, player, **form.cleaned_data, **subject)
        messages.success(request, _("Thank you. You'll hear in your inbox when it's dealt with."))
    return not form.errors


def _report(
    request: UserRequest,
    player: User,
    match: Match | None = None,
    message: ChatMessage | None = None,
) -> HttpResponse:
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid() and _file(request, form, player, match=match, message=message):
        return redirect(match or player)
    said = message.text if message and not message.hidden else ""
    context = {"form": form, "player": player, "of_a_match": bool(match), "said": said}
    return render(request, "games/report.html", context)
