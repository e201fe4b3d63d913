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
