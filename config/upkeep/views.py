"""The owner's tests. Each is sent at once, so that its answer can be shown."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.mail import EmailMessage, get_connection
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts import mail, mail_refusals, push
from accounts.models import User
from accounts.requests import UserRequest
from common.rates import Rate
from games.matches.actions.changes import Refused
from games.matches.views.common import refusals_told
from games.rules import Message
from games.words import say

TESTS = Rate("%d test", "%d tests", 20, "hour")


def _owners_test(send: Callable[[User], Message]) -> Callable[..., HttpResponse]:
    @require_POST
    @wraps(send)
    def view(request: UserRequest) -> HttpResponse:
        if not request.user.is_superuser:
            raise PermissionDenied
        with refusals_told(request):
            TESTS.spend(request.user.pk)
            try:
                messages.success(request, say(send(request.user)))
            except (OSError, ValueError) as error:
                raise Refused(Message("The test failed: {error}", error=str(error)[:300])) from None
        return redirect("admin:index")

    return view


def _words() -> str:
    return say(Message("This is a test from {site}.", site=settings.SITE_NAME))


@_owners_test
def send_test_mail(owner: User) -> Message:
    address = mail.verified_address(owner) or owner.email
    if not address:
        raise Refused(Message("Add an email address to your account first, in your preferences."))
    message = EmailMessage(_words(), f"{_words()}\n{settings.BASE_URL}/\n", to=[address])
    try:
        get_connection(settings.MAIL_TRANSPORT).send_messages([message])
    except OSError as error:  # which includes SMTP's own, and never says who was asked
        why = str(error)
        if isinstance(error, SMTPRecipientsRefused | SMTPResponseException):
            why = mail_refusals.read(error).words
        raise OSError(f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}: {why}") from error
    return Message("The mail server took a test for {address}. See that it comes.", address=address)


@_owners_test
def send_test_push(owner: User) -> Message:
    devices = [each for each in push.devices_of(owner) if push.is_known_service(each.endpoint)]
    if not devices:
        raise Refused(Message("Turn notifications on first, in your preferences on that device."))
    message = push.Message(_words(), reverse("admin:index"), "test")
    answers = [push.post(device, message) for device in devices]
    if not (count := sum(answer < HTTPStatus.MULTIPLE_CHOICES for answer in answers)):
        raise Refused(Message("The push service refused it, with status {code}.", code=answers[0]))
    return Message(
        "A test is on its way to {count} device of yours.",
        "A test is on its way to {count} devices of yours.",
        count=count,
    )
