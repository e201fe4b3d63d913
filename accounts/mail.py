"""The outbox. Requests queue mail here, and the job loop sends it."""

from collections.abc import Sequence
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.urls import reverse
from django.utils import timezone

from accounts.models import QueuedMail, User

GIVE_UP_AFTER = timedelta(days=3)  # when the links in account mail expire
unsubscribe_tokens = signing.Signer(salt="unsubscribe")


class Outbox(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        QueuedMail.objects.bulk_create(
            QueuedMail(
                to=mail.to, subject=str(mail.subject), body=str(mail.body), due_at=timezone.now()
            )
            for mail in email_messages
        )
        return len(email_messages)


def deliver(message: EmailMessage) -> None:
    """Hand a message to the mail server now. Only jobs may wait for that."""
    get_connection(settings.MAIL_TRANSPORT).send_messages([message])


def send_queued(mail: QueuedMail) -> None:
    if timezone.now() < mail.queued_at + GIVE_UP_AFTER:
        deliver(EmailMessage(mail.subject, mail.body, to=mail.to))
    mail.delete()


def verified_address(user: User) -> str | None:
    addresses = EmailAddress.objects.filter(user=user, verified=True).order_by("-primary")
    address: str | None = addresses.values_list("email", flat=True).first()
    return address


def unsubscribe_url(user: User) -> str:
    token = unsubscribe_tokens.sign(str(user.pk))
    return f"{settings.BASE_URL}{reverse('unsubscribe', args=[token])}"
