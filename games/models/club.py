from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models.door import new_token
from games.models.match import new_id


class Club(models.Model):
    """People who know each other. Once the last has left, it has no organiser and no name."""

    NAME_LENGTH = 40
    MAX_MEMBERS = 50
    MAX_EACH = 10  # clubs for one player

    id = models.CharField(_("id"), primary_key=True, max_length=14, default=new_id, editable=False)
    name = models.CharField(_("name"), max_length=NAME_LENGTH, blank=True)
    named_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, verbose_name=_("named by"), related_name="+"
    )
    # Translators: A moderator has changed it, and the club can't change it again.
    name_is_fixed = models.BooleanField(_("name is fixed"), default=False)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        verbose_name=_("organiser"),
        null=True,
        blank=True,
        related_name="+",
    )
    token = models.CharField(max_length=22, unique=True, default=new_token)  # of its link
    created_at = models.DateTimeField(_("created at"), default=timezone.now)

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = pgettext_lazy("of players", "clubs")

    def __str__(self) -> str:
        return self.name or gettext("A former club")

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.pk])

    def get_invitation_url(self) -> str:
        return reverse("join_club", args=[self.token])


class Member(models.Model):
    club = models.ForeignKey(Club, models.PROTECT, related_name="members", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)
    sits_out = models.BooleanField(default=False)  # of the seasons to come

    class Meta:
        ordering = ["pk"]  # the longest-standing first
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_membership")]

    def __str__(self) -> str:
        return str(self.user)
