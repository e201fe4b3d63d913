from typing import Any

from django.conf import settings
from django.db import models


class Skill(models.Model):
    """A player's skill at one game as openskill estimates it: a mean and an uncertainty."""

    START_MU, START_POINTS, POINTS_A_MU = 25.0, 1500, 20
    PROVISIONAL_MATCHES = 10

    mu = models.FloatField(default=START_MU, db_index=True)
    sigma = models.FloatField(default=START_MU / 3)
    matches = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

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


class Rating(Skill):
    """At the site's first game. Released programs read it as `user.rating`, so it stands apart."""

    GAME = "double-solitaire"

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(sigma__gt=0), name="rating_never_certain")
        ]

    @classmethod
    def at(cls, game: str) -> models.QuerySet[Any]:
        """Everybody's at any game, in whichever table they are kept."""
        return cls.objects.all() if game == cls.GAME else GameRating.objects.filter(game=game)

    @classmethod
    def locked(cls, user_id: int, game: str) -> Skill:
        """Made, if the player has none."""
        ratings, new = cls.at(game).select_for_update(), {} if game == cls.GAME else {"game": game}
        rating: Skill = ratings.get_or_create(user_id=user_id, defaults=new)[0]
        return rating


class GameRating(Skill):
    """At any other game."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="game_ratings")
    game = models.CharField(max_length=30)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "game"], name="one_rating_a_game"),
            models.CheckConstraint(
                condition=models.Q(sigma__gt=0), name="game_rating_never_certain"
            ),
        ]
