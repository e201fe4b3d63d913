"""Changing who is signed in on a family's device. Only getting back to the adult takes a secret."""

from datetime import timedelta

from allauth.usersessions.models import UserSession
from django.contrib.auth import login, logout
from django.contrib.auth.hashers import check_password, make_password
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts import push
from accounts.models import User
from families.models import Family
from games.matches.actions.changes import Refused
from games.rules import Message

TRIES, LOCKED_FOR = 5, timedelta(minutes=5)
TRIES_OF_A_PIN = 15  # After these only the password will do, since a PIN is soon guessed.
_PARENTS = "parents_device"  # in a child's session, if it began as their parent's


def is_shared(request: HttpRequest, parent: User) -> bool:
    """A new password ends that, as it would have ended the parent's own session here."""
    if request.user == parent:
        return True
    proof = request.session.get(_PARENTS, {}).get("proof", "")
    return constant_time_compare(proof, parent.get_session_auth_hash())


def sign_in_child(request: HttpRequest, child: User) -> None:
    assert child.parent
    kept = request.session.get(_PARENTS) if is_shared(request, child.parent) else None
    if request.user == child.parent:
        on_this_device = child.parent.push_subscriptions.filter(
            session_key=request.session.session_key
        )
        pushed_to = list(on_this_device.values("endpoint", "p256dh", "auth"))
        kept = {"proof": child.parent.get_session_auth_hash(), "push": pushed_to}
    vars(request).pop("guest", None)  # whose games a login would take
    login(request, child)
    if kept:
        request.session[_PARENTS] = kept


def return_to_parent(request: HttpRequest, parent: User, secret: str) -> None:
    """On a device where the parent never logged in, it only signs the child out."""
    _check(parent, secret)
    if not is_shared(request, parent):
        logout(request)
        return
    pushed_to = request.session[_PARENTS]["push"]
    login(request, parent)
    UserSession.objects.create_from_request(request)
    for device in pushed_to:
        push.subscribe(parent, request.session.session_key or "", **device)


def set_pin(parent: User, pin: str) -> None:
    hashed = make_password(pin) if pin else ""
    Family.objects.update_or_create(user=parent, defaults={"pin": hashed, "wrong_tries": 0})


def _check(parent: User, secret: str) -> None:
    """A try is counted before it is checked, so that many at once gain nothing."""
    with transaction.atomic():
        family, _ = Family.objects.select_for_update().get_or_create(user=parent)
        if family.locked_until and timedelta() < family.locked_until - timezone.now() <= LOCKED_FOR:
            raise Refused(Message("That was too many wrong tries. Please wait five minutes."))
        family.wrong_tries += 1
        family.locked_until = None if family.wrong_tries % TRIES else timezone.now() + LOCKED_FOR
        family.save()
    takes_pin = family.pin and family.wrong_tries <= TRIES_OF_A_PIN
    is_the_pin = takes_pin and check_password("".join(secret.split()), family.pin)
    if not (is_the_pin or parent.check_password(secret)):
        raise Refused(
            Message("That is neither the PIN nor the password.")
            if takes_pin
            else Message("That isn't the password.")
        )
    Family.objects.filter(pk=family.pk).update(wrong_tries=0, locked_until=None)
