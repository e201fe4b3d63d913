"""Guests: accounts with no password, kept by a cookie and a secret way back."""

from django.conf import settings
from django.contrib.auth import login, update_session_auth_hash
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts import languages
from accounts.models import SignUpPolicy, User
from accounts.models.user import GUEST
from common.rates import Rate

# From one address; a class may share it.
NEW_GUESTS = Rate("%d new guest", "%d new guests", 40, "hour")


def are_welcome() -> bool:
    return bool(settings.GUESTS) and not SignUpPolicy.is_private()


def way_back(guest: User) -> str:
    """Gives a secret address that signs in as this guest for as long as their sessions last."""
    return reverse("way_back", args=[guest.pk, proof_for(guest)])


def at_the_end_of(guest_id: int, proof: str) -> User | None:
    guest = User.objects.filter(pk=guest_id, is_guest=True, is_active=True).first()
    return guest if guest and constant_time_compare(proof, proof_for(guest)) else None


def renew_way_back(request: HttpRequest, guest: User) -> None:
    """Replaces the secret address, which signs out whoever came in by the old one."""
    guest.set_unusable_password()
    guest.save(update_fields=["password"])
    update_session_auth_hash(request, guest)


def proof_for(guest: User) -> str:
    # A guest's unusable password is a random string, which their sessions also depend on.
    secret = f"{guest.pk}:{guest.password}"
    return salted_hmac("way back", secret, algorithm="sha256").hexdigest()[:32]


def player_for(request: HttpRequest) -> User | None:
    """Gives the visitor's account, or a new guest's. Call it on a POST only."""
    if request.user.is_authenticated:
        return request.user
    if not are_welcome():
        return None
    NEW_GUESTS.spend(request.META.get("REMOTE_ADDR"))
    guest = User(username=User.objects.unused_name(GUEST), is_guest=True)
    guest.set_unusable_password()
    languages.start_with(request, guest)
    guest.save()
    login(request, guest)
    return guest
