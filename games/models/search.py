from django.conf import settings
from django.db import models

from common.models import DueWork
from games.models.match import Match


class Search(DueWork):
    """A long calculation about a match, made a slice at a time."""

    class Kind(models.TextChoices):
        CHANCES = "chances"  # of winning, and the rest of a review
        OUTLOOK = "outlook"  # can the game still be won?

    match = models.ForeignKey(Match, models.CASCADE, related_name="searches", db_index=False)
    kind = models.CharField(max_length=7, choices=Kind)
    ply = models.PositiveIntegerField()  # at which it was asked for
    found = models.JSONField(default=dict)  # so far
    percent_done = models.PositiveSmallIntegerField(default=0)
    asked_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    gave_up = models.BooleanField(default=False)  # it stays a while, to say so

    class Meta:
        verbose_name_plural = "searches"
        constraints = [models.UniqueConstraint(fields=["match", "kind"], name="one_search_a_kind")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} of {self.match_id}"

    @property
    def is_done(self) -> bool:
        return self.due_at is None

    @property
    def is_under_way(self) -> bool:
        return not (self.is_done or self.gave_up)
