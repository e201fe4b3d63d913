from django.db import models
from django.utils import timezone

from games.models.match import Match
from games.models.seat import Seat


class ChatMessage(models.Model):
    MAX_LENGTH = 500

    match = models.ForeignKey(Match, models.PROTECT, related_name="messages")
    seat = models.ForeignKey(Seat, models.PROTECT, related_name="messages")
    text = models.CharField(max_length=MAX_LENGTH, blank=True)  # blank once erased
    hidden = models.BooleanField(default=False)  # by a moderator
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "games_message"

    def __str__(self) -> str:
        return self.text
