from django.db import models

from accounts.models import PushSubscription
from common.models import DueWork
from games.models.notice import Notice


class Push(DueWork):
    """A notice on its way to one device, so that no other is sent it twice when this one fails."""

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="+", db_index=False)
    subscription = models.ForeignKey(PushSubscription, models.CASCADE, related_name="+")

    class Meta:
        verbose_name_plural = "pushes"
        constraints = [
            models.UniqueConstraint(fields=["notice", "subscription"], name="one_push_a_device")
        ]

    def __str__(self) -> str:
        return f"Push {self.pk}"
