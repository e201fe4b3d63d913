"""The two things that stop a player's clock."""

from django.conf import settings
from django.db import models


class Holiday(models.Model):
    DAYS_A_YEAR = 30

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="holidays")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(starts_at__lte=models.F("ends_at")), name="holiday_runs_forward"
            )
        ]

    def __str__(self) -> str:
        return f"{self.starts_at:%Y-%m-%d} to {self.ends_at:%Y-%m-%d}"


class Pulse(models.Model):
    """When the site was last known to be up. A gap in it is an outage."""

    # The ids of its two rows. The second is written every second, and only during a Rush.
    SLOW, QUICK = 1, 2

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()
