from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from common.models import DueWork


class QueuedMail(DueWork):
    """A finished message in the outbox. It is deleted once sent: it may hold a reset link."""

    to = models.JSONField()
    subject = models.TextField()
    body = models.TextField()
    queued_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = verbose_name_plural = _("queued mail")

    def __str__(self) -> str:
        return self.subject


class RefusedAddress(models.Model):
    """An address that the mail server has said can't get mail."""

    # It is kept in lower case.
    address = models.CharField(pgettext_lazy("for email", "address"), max_length=254, unique=True)
    reason = models.CharField(_("reason"), max_length=200)  # the server's own words
    refused_at = models.DateTimeField(_("refused at"), default=timezone.now)

    class Meta:
        verbose_name = _("refused address")
        verbose_name_plural = _("refused addresses")

    def __str__(self) -> str:
        return self.address
