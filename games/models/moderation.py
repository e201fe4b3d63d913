from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext, pgettext_lazy

from games.models.chat import ChatMessage
from games.models.club import Club
from games.models.match import Match
from games.models.permanent import Permanent


class Report(models.Model):
    class Reason(models.TextChoices):
        ABUSE = "abuse", _("Insults, threats or bullying")
        NAME = "name", _("An offensive name")
        CHEATING = "cheating", _("Cheating or stalling")
        SPAM = "spam", _("Spam")
        OTHER = "other", _("Something else")

    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, verbose_name=_("reporter"), related_name="reports"
    )
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        verbose_name=_("player"),
        related_name="reports_against",
    )
    match = models.ForeignKey(Match, models.PROTECT, null=True, blank=True, related_name="+")
    message = models.ForeignKey(
        ChatMessage, models.PROTECT, null=True, blank=True, related_name="+"
    )
    # If it is of a club's name, the player is whoever chose that.
    club = models.ForeignKey(Club, models.PROTECT, null=True, blank=True, related_name="+")
    club_name = models.CharField(max_length=Club.NAME_LENGTH, blank=True, db_default="", default="")
    reason = models.CharField(_("reason"), max_length=8, choices=Reason)
    details = models.CharField(max_length=1000, blank=True)
    chat = models.JSONField(default=list)  # as it was: each line's id, user, text and time
    created_at = models.DateTimeField(_("created at"), default=timezone.now)
    closed_at = models.DateTimeField(_("closed at"), null=True, blank=True)

    class Meta:
        verbose_name = pgettext_lazy("about a player", "report")
        verbose_name_plural = pgettext_lazy("about a player", "reports")
        permissions = [("moderate", "Can act against players and end matches")]
        indexes = [models.Index(fields=["closed_at", "created_at"])]

    def __str__(self) -> str:
        return pgettext("noun", "Report %(number)s") % {"number": self.pk}


class AuditEntry(Permanent):
    """Something that a moderator did."""

    class Action(models.TextChoices):
        DISMISS = "dismiss", _("Dismiss the report")
        WARN = "warn", _("Warn the player")
        HIDE = "hide", _("Hide the message")
        MUTE = "mute", _("Mute the player")
        SUSPEND = "suspend", _("Suspend the player")
        RENAME = "rename", _("Rename the player")
        RENAME_CLUB = "club_name", _("Rename the club")
        UNMUTE = "unmute", _("Lift the mute")
        REINSTATE = "reinstate", _("Lift the suspension")
        END = "end", _("End the match, lost by the player")
        VOID = "void", _("Void the match")
        RESET_LINK = "reset_link", _("Issue a password-reset link")
        CLEAR_TWO_FACTOR = "two_factor", _("Switch off their two-factor login")
        APPOINT = "appoint", _("Appoint as a moderator")
        STAND_DOWN = "stand_down", _("Stand down as a moderator")
        MAKE_OWNER = "owner", _("Make an owner")
        UNMAKE_OWNER = "not_owner", _("Stand down as an owner")

    moderator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, verbose_name=_("moderator"), related_name="+"
    )
    action = models.CharField(_("action"), max_length=10, choices=Action)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, verbose_name=_("player"), related_name="+"
    )
    match = models.ForeignKey(
        Match, models.PROTECT, verbose_name=_("match"), null=True, blank=True, related_name="+"
    )
    report = models.ForeignKey(
        Report,
        models.PROTECT,
        verbose_name=pgettext_lazy("about a player", "report"),
        null=True,
        blank=True,
        related_name="log",
    )
    reason = models.CharField(_("reason"), max_length=500)
    until = models.DateTimeField(null=True, blank=True)  # of a mute or suspension
    # The names are in a row of their own, so that closing the account can erase them.
    renaming = models.ForeignKey(
        "accounts.Renaming", models.PROTECT, null=True, blank=True, related_name="+"
    )
    club = models.ForeignKey(
        Club, models.PROTECT, verbose_name=_("club"), null=True, blank=True, related_name="+"
    )
    club_names = models.JSONField(null=True, blank=True)  # before and after its renaming
    with_stake = models.BooleanField("the owner's own case", default=False)
    at = models.DateTimeField(pgettext_lazy("date and time", "at"), default=timezone.now)

    class Meta:
        verbose_name = _("audit entry")
        verbose_name_plural = _("audit log")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.get_action_display()
