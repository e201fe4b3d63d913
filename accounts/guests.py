"""Guests: accounts with no password, which last as long as their browser stays signed in."""

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest

from accounts.models import SignUpPolicy, User
from accounts.rates import Rate

NEW_GUESTS = Rate("new guests", 40, "hour")  # from one address; a class may share it


def are_welcome() -> bool:
    return bool(settings.GUESTS) and not SignUpPolicy.is_private()


def player_for(request: HttpRequest) -> User | None:
    """The visitor's account, or a new guest's if the site has guests. Call it on a POST only."""
    if request.user.is_authenticated:
        return request.user
    if not are_welcome():
        return None
    NEW_GUESTS.spend(request.META.get("REMOTE_ADDR"))
    guest = User.objects.create_user(User.objects.unused_name("Guest"), is_guest=True)
    login(request, guest)
    return guest
