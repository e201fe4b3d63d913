"""The parent's page for one child, and what is done from it."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts import guests
from accounts.login import shared_browser
from accounts.models import User
from accounts.requests import UserRequest
from families import queries
from families.actions import approvals, children
from families.forms import ApprovalForm, ChildForm, HandOverForm, ParentsPasswordForm, TableForm
from families.models import Welcome
from families.screens.parent import child_page, may_hand_over
from families.views.common import for_parents
from games import live
from games.clubs.actions import clubs
from games.matches.actions.renaming import rename
from games.matches.views.common import refusals_on, refusals_told, shareable, status_of
from games.models import Club
from games.players.actions import accounts
from games.players.views.accounts import download_of
from games.rules import Message
from games.words import say


def _back_to(child: User, part: str = "") -> HttpResponse:
    return redirect(reverse("child", args=[child.pk]) + part)


@for_parents
def page(request: UserRequest, child: User) -> HttpResponse:
    form = ApprovalForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form, "player"):
            approvals.approve(request.user, child, form.cleaned_data["player"])
            return _back_to(child, "#people")
    shown = child_page(request.user, child)
    context = {
        "page": shown,
        "way_in": shareable(request, shown.way_in),
        "welcome": shown.welcome and shareable(request, shown.welcome),
        "who_may_come": Message("They need no account.")
        if guests.are_welcome()
        else Message("On this site they need an account first."),
        "approval_form": form,
        "guests": shared_browser.remembered(request),
    }
    return render(request, "families/child.html", context, status=status_of(form))


@for_parents
def edit(request: UserRequest, child: User) -> HttpResponse:
    posted, (face, colour) = request.POST if request.method == "POST" else None, child.likeness
    form = ChildForm(posted, initial={"name": child.nickname, "face": face, "colour": colour})
    table = TableForm(posted, instance=child)
    if form.is_valid() and table.is_valid():
        with refusals_on(form, "name"):
            rename(child, form.cleaned_data["name"])
            picture = {name: form.cleaned_data[name] for name in ("face", "colour")}
            User.objects.filter(pk=table.save().pk).update(**picture)
            live.announce_person(child)
            return _back_to(child)
    context = {"child": child, "form": form, "table_form": table}
    return render(request, "families/edit_child.html", context, status=status_of(form))


@require_POST
@for_parents
def renew_link(request: UserRequest, child: User) -> HttpResponse:
    children.renew_link(request.user, child)
    said = Message(
        "This is their new link. The old one has ended, and their devices are signed out."
    )
    messages.success(request, say(said))
    return _back_to(child, "#way-in")


@require_POST
@for_parents
def welcome(request: UserRequest, child: User) -> HttpResponse:
    if "off" in request.POST:
        Welcome.objects.filter(child=child).delete()
    else:
        approvals.make_welcome(request.user, child)
    return _back_to(child, "#people")


@require_POST
@for_parents
def approval(request: UserRequest, child: User, user_id: int) -> HttpResponse:
    with refusals_told(request):
        if "off" in request.POST:
            for user in User.objects.filter(pk=user_id, approvals__child=child):
                approvals.withdraw(request.user, child, user)
        else:
            approvals.approve(
                request.user, child, *queries.could_be_approved(child).filter(pk=user_id)
            )
    return _back_to(child, "#people")


@require_POST
@for_parents
def club(request: UserRequest, child: User, club_id: str) -> HttpResponse:
    found = get_object_or_404(Club, pk=club_id, members__user=request.user)
    with refusals_told(request):
        if "off" in request.POST:
            clubs.leave(found, child)
        else:
            approvals.bring_into(request.user, child, found)
    return _back_to(child, "#clubs")


@require_POST
@for_parents
def adopt(request: UserRequest, child: User, guest_id: int) -> HttpResponse:
    for guest in (each for each in shared_browser.remembered(request) if each.pk == guest_id):
        with refusals_told(request):
            children.adopt(request.user, child, guest)
            shared_browser.forget(request, guest)
    return _back_to(child, "#matches")


@require_safe
@for_parents
def export(request: UserRequest, child: User) -> HttpResponseBase:
    with refusals_told(request):
        return download_of(child, request.user)
    return _back_to(child)


@for_parents
def close(request: UserRequest, child: User) -> HttpResponse:
    form = ParentsPasswordForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        accounts.close(child)
        messages.success(request, say(Message("That profile is closed.")))
        return redirect("family")
    context = {"child": child, "form": form}
    return render(request, "families/close_child.html", context, status=status_of(form))


@for_parents
def hand_over(request: UserRequest, child: User) -> HttpResponse:
    if not may_hand_over(request.user):
        raise PermissionDenied(say(Message("On this site, new accounts are up to its owner.")))
    posted = request.POST if request.method == "POST" else None
    form = HandOverForm(request.user, posted, initial={"username": child.nickname})
    if form.is_valid():
        name = form.cleaned_data["username"]
        with refusals_on(form, "username"):
            children.hand_over(request.user, child, name, form.cleaned_data["new_password"])
            messages.success(request, say(Message("{player} can log in now.", player=name)))
            return redirect("family")
    context = {"child": child, "form": form}
    return render(request, "families/hand_over.html", context, status=status_of(form))
