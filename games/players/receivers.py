from typing import Any

from django.contrib import messages
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest
from django.urls import reverse

from accounts.login import shared_browser
from accounts.models import User
from games.matches.actions.changes import Refused
from games.players.actions import accounts
from games.rules import Message
from games.words import say


@receiver(user_logged_in)
def merge_or_remember_the_guest(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if not (guest := shared_browser.guest_in(request)):
        return
    device = request.session.session_key or ""
    if shared_browser.claims_the_games(request):
        signing_up = request.path == reverse("account_signup")
        try:
            accounts.adopt_games(guest, user, signing_up=signing_up, device=device)
        except Refused as refusal:
            messages.info(request, say(refusal))
        else:
            return
    shared_browser.remember(request, guest)
    guest.push_subscriptions.filter(session_key=device).delete()
    request.session.pop("wants_push", None)
    messages.info(request, say(Message("Log out when {guest} wants to carry on.", guest=guest)))
