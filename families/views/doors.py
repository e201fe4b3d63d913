"""Getting in: as a child, back as the adult, and as somebody whom a parent has welcomed."""

from http import HTTPStatus

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

from accounts import guests
from accounts.login import shared_browser
from accounts.models import User
from accounts.requests import Request, UserRequest
from families import queries
from families.actions import approvals, children, switching
from families.forms import AdultForm, WelcomeForm
from games.matches.actions import renaming
from games.matches.screens.invitation import wants_a_nickname
from games.matches.views.common import player, refusals_on, refusals_told, status_of, whole_number


def _ended(request: Request) -> HttpResponse:
    return render(request, "families/link_ended.html", status=HTTPStatus.NOT_FOUND)


@never_cache
def way_in(request: Request, child_id: int, proof: str) -> HttpResponse:
    child = User.objects.filter(pk=child_id, parent__isnull=False).first()
    if not (child and child.parent and constant_time_compare(proof, guests.proof_for(child))):
        return _ended(request)
    present = shared_browser.guest_in(request) or request.user
    guest = present if isinstance(present, User) and present.is_guest else None
    if present == child:
        return redirect("home")
    if request.method != "POST":
        context = {"name": child.nickname, "likeness": child.likeness, "guest": guest}
        return render(request, "families/way_in.html", context)
    if guest:
        shared_browser.remember(request, guest)
    if guest and request.POST.get("guest_games") == "yes":
        with refusals_told(request):
            children.adopt(child.parent, child, guest)
            shared_browser.forget(request, guest)
    switching.sign_in_child(request, child)
    return redirect("home")


@login_required
@never_cache
def who_is_playing(request: UserRequest) -> HttpResponse:
    user = request.user
    parent = user.parent or user
    faces = queries.children_of(parent) if switching.is_shared(request, parent) else [user]
    chosen = whole_number(request.POST.get("child"))
    for child in (each for each in faces if each.pk == chosen):
        switching.sign_in_child(request, child)
        return redirect("home")
    form = AdultForm(request.POST if "secret" in request.POST and user.is_child else None)
    if form.is_valid():
        with refusals_on(form, "secret"):
            switching.return_to_parent(request, parent, form.cleaned_data["secret"])
            return redirect("home")
    if not faces:
        return redirect("family")
    context = {"children": faces, "parent": parent, "form": form}
    return render(request, "families/who.html", context, status=status_of(form))


@never_cache
def welcome(request: Request, token: str) -> HttpResponse:
    found = queries.open_welcomes().filter(token=token).select_related("child__parent").first()
    user = request.user
    if not found:  # Whoever has used it may well come back by it.
        has_used_one = isinstance(user, User) and user.approvals.filter(is_mutual=True).exists()
        return redirect("home") if has_used_one else _ended(request)
    if isinstance(user, User) and user.is_family_of(found.child):
        return redirect("child", found.child_id)  # It must not be spent on the parent's own look.
    asks_name = wants_a_nickname(user)
    theirs = queries.children_of(user) if isinstance(user, User) else []
    form = WelcomeForm(request.POST if request.method == "POST" else None)
    if form.is_bound and (not asks_name or form.is_valid()):
        with refusals_told(request):
            joining = player(request, request.path)
            if asks_name:
                renaming.rename(joining, form.cleaned_data["name"])
                face = form.cleaned_data["face"] or joining.face
                User.objects.filter(pk=joining.pk).update(face=face)
            named = [each for each in theirs if str(each.pk) in request.POST.getlist("child")]
            approvals.take_welcome(found, joining, named)
            return redirect("home")
        return redirect(request.path)
    context = {
        "parent": found.child.parent,
        "name": found.child.nickname,
        "likeness": found.child.likeness,
        "form": form if asks_name else None,
        "theirs": theirs,
    }
    return render(request, "families/welcome.html", context, status=status_of(form))
