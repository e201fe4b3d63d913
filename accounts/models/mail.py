from django.db import models
from django.utils import timezone

from accounts.models.due import DueWork


class QueuedMail(DueWork):
    """A finished message in the outbox. It is deleted once sent: it may hold a reset link."""

    to = models.JSONField()
    subject = models.TextField()
    body = models.TextField()
    queued_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "queued mail"

    def __str__(self) -> str:
        return self.subject


class RefusedAddress(models.Model):
    """An address for which the mail server turned the latest message down for good."""

    address = models.CharField(max_length=254, unique=True)  # in lower case
    reason = models.CharField(max_length=200)  # the server's own words
    refused_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "refused addresses"

    def __str__(self) -> str:
        return self.address
