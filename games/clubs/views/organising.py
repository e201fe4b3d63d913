"""What only a club's organiser does, seasons apart."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.requests import UserRequest
from games.clubs.actions import clubs as actions
from games.clubs.forms import ClubForm
from games.clubs.queries import clubs
from games.clubs.screens import questions
from games.clubs.views.clubs import own_club
from games.matches.views.common import ask, refusals_on, refusals_told, status_of
from games.models import Club
from games.rules import Message
from games.words import say


def organised_club(request: UserRequest, club_id: str) -> Club:
    club = own_club(request, club_id)
    clubs.check_organises(club, request.user)
    return club


@login_required
def organise(request: UserRequest, club_id: str) -> HttpResponse:
    club = organised_club(request, club_id)
    form = ClubForm(request.POST if request.method == "POST" else None, initial={"name": club.name})
    if form.is_valid():
        with refusals_on(form, "name"):
            actions.rename(club, request.user, form.cleaned_data["name"])
            return redirect(club)
    others = [member.user for member in clubs.members_of(club) if member.user != request.user]
    context = {
        "club_id": club.pk,
        "name": str(club),
        "form": form,
        "others": others,
        "name_is_fixed": club.name_is_fixed,
    }
    return render(request, "clubs/organise.html", context, status=status_of(form))


@require_POST
@login_required
def renew_link(request: UserRequest, club_id: str) -> HttpResponse:
    club = organised_club(request, club_id)
    actions.renew_link(club, request.user)
    messages.success(request, say(Message("The club has a new link. The old one no longer works.")))
    return redirect(club)


@login_required
def remove(request: UserRequest, club_id: str, user_id: int) -> HttpResponse:
    club = organised_club(request, club_id)
    if user := _another_member(request, club, user_id):
        if request.method != "POST":
            return ask(request, questions.before_removing(club, user))
        actions.remove(club, request.user, user)
        messages.success(request, say(Message("{player} has been removed.", player=str(user))))
    return redirect(club)


@login_required
def hand_on(request: UserRequest, club_id: str, user_id: int) -> HttpResponse:
    club = own_club(request, club_id)
    if club.organiser_id == user_id:  # asked twice
        return redirect(club)
    clubs.check_organises(club, request.user)
    if user := _another_member(request, club, user_id):
        if request.method != "POST":
            return ask(request, questions.before_handing_on(club, user))
        with refusals_told(request):
            actions.hand_on(club, request.user, user)
            messages.success(
                request, say(Message("{player} is now the organiser.", player=str(user)))
            )
    return redirect(club)


def _another_member(request: UserRequest, club: Club, user_id: int) -> User | None:
    others = User.objects.filter(memberships__club=club).exclude(pk=request.user.pk)
    if not (user := others.filter(pk=user_id).first()):
        messages.info(request, say(Message("They are not one of the club's other members.")))
    return user
