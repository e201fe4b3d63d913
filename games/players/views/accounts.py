"""Taking your data away, and closing your account. Both reach into games."""

from itertools import chain, islice

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.forms import CloseAccountForm
from accounts.models import User
from accounts.requests import UserRequest
from common.rates import Rate
from games.matches.actions import help_marks
from games.matches.views.common import refusals_told
from games.players.actions import accounts
from games.players.export import export_of
from games.rules import Message
from games.words import all_of, say

DOWNLOADS = Rate("%d download of your data", "%d downloads of your data", 10, "hour")
SENT_WHOLE = 200  # pieces, such as matches. A longer download is streamed.


@require_safe
@login_required
@never_cache
def export(request: UserRequest) -> HttpResponseBase:
    with refusals_told(request):
        return download_of(request.user, request.user)
    return redirect("preferences")


def download_of(user: User, asker: User) -> HttpResponseBase:
    DOWNLOADS.spend(asker.pk)
    help_marks.note_downloaded(user)
    pieces = export_of(user)
    first = list(islice(pieces, SENT_WHOLE))
    respond = HttpResponse if len(first) < SENT_WHOLE else StreamingHttpResponse
    return respond(
        chain(first, pieces),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="double-solitaire.json"'},
    )


@login_required
def close(request: UserRequest) -> HttpResponse:
    form = CloseAccountForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        accounts.close(request.user)
        logout(request)
        messages.success(request, say(Message("Your account is closed. Thank you for playing.")))
        return redirect("home")
    return render(
        request,
        "accounts/close.html",
        {"form": form, "children": all_of(request.user.children.all())},
    )
