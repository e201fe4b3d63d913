from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.chat import Message
from games.models.club import Club
from games.models.match import Match
from games.models.permanent import Permanent


class Report(models.Model):
    class Reason(models.TextChoices):
        ABUSE = "abuse", "Insults, threats or bullying"
        NAME = "name", "An offensive name"
        CHEATING = "cheating", "Cheating or stalling"
        SPAM = "spam"
        OTHER = "other", "Something else"

    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="reports")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="reports_against"
    )
    match = models.ForeignKey(Match, models.PROTECT, null=True, blank=True, related_name="+")
    message = models.ForeignKey(Message, models.PROTECT, null=True, blank=True, related_name="+")
    # If it is of a club's name, the player is whoever chose that.
    club = models.ForeignKey(Club, models.PROTECT, null=True, blank=True, related_name="+")
    club_name = models.CharField(max_length=Club.NAME_LENGTH, blank=True, db_default="", default="")
    reason = models.CharField(max_length=8, choices=Reason)
    details = models.CharField(max_length=1000, blank=True)
    chat = models.JSONField(default=list)  # as it was: each line's id, user, text and time
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        permissions = [("moderate", "Can act against players and end matches")]
        indexes = [models.Index(fields=["closed_at", "created_at"])]

    def __str__(self) -> str:
        return f"Report {self.pk}"


class AuditEntry(Permanent):
    """Something that a moderator did."""

    class Action(models.TextChoices):
        DISMISS = "dismiss", "Dismiss the report"
        WARN = "warn", "Warn the player"
        HIDE = "hide", "Hide the message"
        MUTE = "mute", "Mute the player"
        SUSPEND = "suspend", "Suspend the player"
        RENAME = "rename", "Rename the player"
        RENAME_CLUB = "club_name", "Rename the club"
        UNMUTE = "unmute", "Lift the mute"
        REINSTATE = "reinstate", "Lift the suspension"
        END = "end", "End the match, lost by the player"
        VOID = "void", "Void the match"
        RESET_LINK = "reset_link", "Issue a password-reset link"
        CLEAR_TWO_FACTOR = "two_factor", "Switch off their two-factor login"
        APPOINT = "appoint", "Appoint as a moderator"
        STAND_DOWN = "stand_down", "Stand down as a moderator"
        MAKE_OWNER = "owner", "Make an owner"
        UNMAKE_OWNER = "not_owner", "Stand down as an owner"

    moderator = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    action = models.CharField(max_length=10, choices=Action)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    match = models.ForeignKey(Match, models.PROTECT, null=True, blank=True, related_name="+")
    report = models.ForeignKey(Report, models.PROTECT, null=True, blank=True, related_name="log")
    reason = models.CharField(max_length=500)
    until = models.DateTimeField(null=True, blank=True)  # of a mute or suspension
    # The names are in a row of their own, so that closing the account can erase them.
    renaming = models.ForeignKey(
        "accounts.Renaming", models.PROTECT, null=True, blank=True, related_name="+"
    )
    club = models.ForeignKey(Club, models.PROTECT, null=True, blank=True, related_name="+")
    club_names = models.JSONField(null=True, blank=True)  # before and after its renaming
    with_stake = models.BooleanField("the owner's own case", default=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "audit log"
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.get_action_display()
