"""The outbox. Requests queue mail here, and the job loop sends it."""

import logging
import smtplib
from collections.abc import Sequence
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.dispatch import Signal
from django.urls import reverse
from django.utils import timezone

from accounts import mail_refusals
from accounts.models import QueuedMail, RefusedAddress, User

logger = logging.getLogger(__name__)

GIVE_UP_AFTER = timedelta(days=3)  # when the links in account mail expire
REFUSAL_SHOWN_FOR = timedelta(days=30)

unsubscribe_tokens = signing.Signer(salt="unsubscribe")
address_refused = Signal()  # with `user` and `address`, when mail to them stops getting through


class MailRefused(OSError):
    """The mail server turned a message down for a reason that may pass, or the owner can mend."""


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
    """Hand a message to the mail server now, as only a job may. Raises if it is worth retrying."""
    addresses = [address.lower() for address in message.to]
    try:
        get_connection(settings.MAIL_TRANSPORT).send_messages([message])
    except (smtplib.SMTPRecipientsRefused, smtplib.SMTPResponseException) as error:
        refusal = mail_refusals.read(error)
        if not refusal.blames_the_recipient:
            raise MailRefused(refusal.words) from None
        logger.warning("The mail server refused an address for good: %s", refusal.words)
        for address in addresses:
            _note_refusal(address, refusal.words)
    else:
        RefusedAddress.objects.filter(address__in=addresses).delete()


@transaction.atomic
def _note_refusal(address: str, reason: str) -> None:
    latest = {"reason": reason, "refused_at": timezone.now()}
    if RefusedAddress.objects.update_or_create(address=address, defaults=latest)[1]:
        for claim in EmailAddress.objects.filter(email__iexact=address).select_related("user"):
            address_refused.send(None, user=claim.user, address=claim.email)


def refusals_of(user: User) -> QuerySet[RefusedAddress]:
    addresses = EmailAddress.objects.filter(user=user).values_list(Lower("email"))
    return RefusedAddress.objects.filter(address__in=addresses)


def forget_old_refusals() -> None:
    RefusedAddress.objects.filter(refused_at__lt=timezone.now() - REFUSAL_SHOWN_FOR).delete()


def send_queued(mail: QueuedMail) -> None:
    if timezone.now() < mail.queued_at + GIVE_UP_AFTER:
        deliver(EmailMessage(mail.subject, mail.body, to=mail.to))
    else:
        logger.warning("Mail %d is given up, as any link in it has expired.", mail.pk)
    mail.delete()


def verified_address(user: User) -> str | None:
    addresses = EmailAddress.objects.filter(user=user, verified=True).order_by("-primary")
    address: str | None = addresses.values_list("email", flat=True).first()
    return address


def unsubscribe_url(user: User) -> str:
    token = unsubscribe_tokens.sign(str(user.pk))
    return f"{settings.BASE_URL}{reverse('unsubscribe', args=[token])}"
