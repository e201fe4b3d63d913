from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.signing import BadSignature
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import csrf_exempt

from accounts import mail
from accounts.forms import PreferencesForm
from accounts.models import User
from accounts.requests import Request, UserRequest


@login_required
def preferences(request: UserRequest) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = PreferencesForm(posted, instance=request.user)
    if form.is_valid():
        form.instance.save(update_fields=list(form.fields))
        messages.success(request, "Your preferences are saved.")
        return redirect("preferences")
    context = {"form": form, "address": mail.verified_address(request.user)}
    return render(request, "accounts/preferences.html", context)


@csrf_exempt  # mail programs post here by themselves (RFC 8058); the token is the proof
def unsubscribe(request: Request, token: str) -> HttpResponse:
    try:
        user = get_object_or_404(User, pk=mail.unsubscribe_tokens.unsign(token))
    except BadSignature:
        raise Http404 from None
    if request.method == "POST":
        user.mail = User.Mail.NEVER
        user.save(update_fields=["mail"])
    return render(request, "accounts/unsubscribe.html", {"done": user.mail == User.Mail.NEVER})
