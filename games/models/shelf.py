from django.db import models

from common.models import DueWork


class Shelf(DueWork):
    """The numbered deals of one difficulty that this site has found, beyond those it came with."""

    game = models.CharField(max_length=30)
    variant = models.CharField(max_length=100)  # the house rules that matter, as a query string
    difficulty = models.CharField(max_length=10)
    numbers = models.JSONField(default=list)
    wanted = models.PositiveIntegerField(default=0)  # it is stocked until it holds so many

    class Meta:
        verbose_name_plural = "shelves"
        constraints = [
            models.UniqueConstraint(fields=["game", "variant", "difficulty"], name="one_shelf_each")
        ]

    def __str__(self) -> str:
        return f"{self.difficulty} deals of {self.game}, {self.variant}"
