from django.db import models
from django.utils import timezone

from games.models.match import Match
from games.models.permanent import Permanent
from games.models.seat import Seat


class PlayedMove(Permanent):
    """One entry in a match's history: a move, an undo or a redo. It is never changed."""

    SNAPSHOT_EVERY = 25  # steps

    match = models.ForeignKey(Match, models.PROTECT, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()  # the match's ply after this entry
    seat = models.ForeignKey(Seat, models.PROTECT, related_name="+", db_index=False)
    text = models.CharField(max_length=30)
    automatic = models.BooleanField(default=False)
    played_at = models.DateTimeField(default=timezone.now)

    # What follows can be worked out from the above. It saves replaying the match to show it.
    step = models.PositiveIntegerField()  # the length of the line after this entry
    card = models.CharField(max_length=2, blank=True)
    deed = models.CharField(max_length=100, blank=True)  # see games.rules.deeds
    words = models.CharField(max_length=100, blank=True)  # Only old rows with no deed need it.
    snapshot = models.JSONField(null=True, blank=True)  # the state after it; holds unseen cards

    class Meta:
        db_table = "games_move"
        verbose_name = "move"
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_move_a_ply")]
        # Finds the move in force at each step without reading those that were undone.
        indexes = [models.Index(fields=["match", "step", "number", "text"], name="moves_by_step")]

    def __str__(self) -> str:
        return f"{self.number}. {self.text}"
