from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from common.models import DueWork
from games.models.club import Club
from games.models.event import Event
from games.models.match import Match
from games.models.season import Season, SeasonPlayer
from games.models.seat import Seat


class Notice(DueWork):
    """Something that a player is told: a line in their inbox and, until it is sent, in the outbox.

    A match has one at a time for each player, so later news replaces earlier.
    """

    class Kind(models.TextChoices):
        TURN = "turn"
        REMINDER = "reminder"
        CHALLENGE = "challenge"
        RESULT = "result"
        JOINED = "joined"  # and it is not yet the host's turn
        MORE_TIME = "more_time"  # it has a giver, and stands beside the match's own notice
        CHAT = "chat"  # likewise, and its giver is whoever wrote
        RACE = "race"  # an invitation to one
        RACE_OVER = "race_over"
        SEASON = "season"  # it has begun
        OUT = "out"  # of a season: the leaver or, with none, the reader
        CHAMPION = "champion"  # a season has ended
        REOPENED = "reopened"  # a match of a finished season was voided
        NEWS = "news"  # not of a match: it has a topic, or else only text

    CALLS = (Kind.TURN, Kind.REMINDER)

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices", db_index=False
    )
    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="notices")
    event = models.ForeignKey(Event, models.CASCADE, null=True, blank=True, related_name="notices")
    club = models.ForeignKey(Club, models.CASCADE, null=True, blank=True, related_name="notices")
    season = models.ForeignKey(
        Season, models.CASCADE, null=True, blank=True, related_name="notices"
    )
    leaver = models.ForeignKey(
        SeasonPlayer, models.CASCADE, null=True, blank=True, related_name="+"
    )
    giver = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="gifts")
    kind = models.CharField(max_length=10, choices=Kind)
    topic = models.CharField(max_length=30, blank=True)  # see games.notifications.wording
    facts = models.JSONField(default=dict, blank=True)
    text = models.CharField(
        max_length=700, blank=True
    )  # Only old rows, which have no topic, need it.
    link = models.CharField(max_length=100, blank=True)
    ply = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    read = models.BooleanField(default=False)
    pushed = models.BooleanField(default=False)
    in_digest = models.BooleanField(default=False)  # it waits for the day's one mail

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "match"], name="one_notice_a_match")]
        indexes = [
            models.Index(fields=["user", "-created_at"]),
            models.Index(fields=["user"], condition=models.Q(read=False), name="unread_notices"),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} notice {self.pk}"

    def get_absolute_url(self) -> str:
        if not self.match:
            return self.link or reverse("inbox")
        if self.kind == self.Kind.CHALLENGE:
            return self.match.get_invitation_url()
        return self.match.get_absolute_url()
