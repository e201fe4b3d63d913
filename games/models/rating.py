from django.conf import settings
from django.db import models


class Rating(models.Model):
    """A player's skill at one game as openskill estimates it: a mean and an uncertainty."""

    START_MU, START_POINTS, POINTS_A_MU = 25.0, 1500, 20
    PROVISIONAL_MATCHES = 10

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings")
    game = models.CharField(max_length=30)
    mu = models.FloatField(default=START_MU, db_index=True)
    sigma = models.FloatField(default=START_MU / 3)
    matches = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "game"], name="one_rating_a_game"),
            models.CheckConstraint(
                condition=models.Q(sigma__gt=0), name="game_rating_never_certain"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.points}{'?' * self.is_provisional}"

    @property
    def points(self) -> int:
        return self.points_for(self.mu)

    @classmethod
    def points_for(cls, mu: float) -> int:
        return cls.START_POINTS + round((mu - cls.START_MU) * cls.POINTS_A_MU)

    @property
    def is_provisional(self) -> bool:
        return self.matches < self.PROVISIONAL_MATCHES
