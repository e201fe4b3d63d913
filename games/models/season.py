from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Prefetch
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from common.models import DueWork
from games.models.club import Club
from games.models.match import Match, game_names, new_id
from games.rules import EDITIONS, GAMES, Message, Rules
from games.words import say


class Season(DueWork):
    """A club's round robin or, at a game for one, its run of races.

    It comes due whenever there may be something to deal or to settle.
    """

    FEWEST_PLAYERS, MOST_PLAYERS = 3, 16
    MAX_A_CLUB = 500
    USUAL_ROUNDS, MOST_ROUNDS = 4, 20
    MOST_DAYS_GIVEN = 3  # by each player in each match, so that a season ends

    id = models.CharField(_("id"), primary_key=True, max_length=14, default=new_id, editable=False)
    club = models.ForeignKey(
        Club, models.PROTECT, verbose_name=_("club"), related_name="seasons", db_index=False
    )
    number = models.PositiveSmallIntegerField(_("number"))
    game = models.CharField(_("game"), max_length=30, choices=game_names)
    rules_version = models.PositiveSmallIntegerField()
    options = models.JSONField(_("options"))
    days_a_turn = models.PositiveSmallIntegerField(_("days a turn"))  # or a round
    times_round = models.PositiveSmallIntegerField(
        pgettext_lazy("how often everyone plays everyone", "times round"), default=1
    )
    rounds = models.PositiveSmallIntegerField(_("rounds"), default=0, db_default=0)  # of races
    began_at = models.DateTimeField(_("began at"), default=timezone.now)
    ended_at = models.DateTimeField(_("ended at"), null=True, blank=True)
    called_off = models.BooleanField(_("called off"), default=False)  # the next takes its number
    cut_short = models.BooleanField(_("ended early"), default=False, db_default=False)
    # It finished under release 0.2.0, whose tables kept the results of those who went out.
    has_old_table = models.BooleanField(default=False, db_default=False)

    class Meta:
        verbose_name = _("season")
        verbose_name_plural = _("seasons")
        indexes = [models.Index(fields=["club", "-number"])]
        constraints = [
            models.UniqueConstraint(
                fields=["club", "number"],
                condition=models.Q(called_off=False),
                name="one_season_a_number",
            ),
            models.CheckConstraint(
                condition=models.Q(days_a_turn__gt=0, times_round__in=[1, 2]),
                name="season_comes_to_an_end",
            ),
        ]

    def __str__(self) -> str:
        return say(Message("Season {number} of {club}", number=self.number, club=self.club))

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.club_id, self.pk])

    def title(self, *, for_a_member: bool) -> str:
        """A club's name is for its members alone."""
        return str(self) if for_a_member else Message("A club's season")

    @property
    def rules(self) -> Rules[Any]:
        return EDITIONS.get((self.game, self.rules_version)) or GAMES[self.game]

    @cached_property
    def champions(self) -> list["SeasonPlayer"]:
        """Lists prefetch into this."""
        return list(self.players.filter(is_champion=True).select_related("user"))


class SeasonPlayer(models.Model):
    class Out(models.TextChoices):
        """Why a player went with something still to play."""

        NO_SHOWS = "no_shows", pgettext_lazy("out of a season", "Forfeited two running")
        LEFT = "left", pgettext_lazy("out of a season", "Left")
        REMOVED = "removed", pgettext_lazy("out of a season", "Removed")
        SUSPENDED = "suspended", pgettext_lazy("out of a season", "Suspended")

    season = models.ForeignKey(Season, models.PROTECT, related_name="players", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="seasons")
    out = models.CharField(max_length=9, choices=Out, blank=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True)  # once the season has ended
    is_champion = models.BooleanField("champion", default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["season", "user"], name="once_in_a_season")]

    def __str__(self) -> str:
        return str(self.user)


class Fixture(models.Model):
    """A meeting of two players in a season. Its match, once it has one, holds the result."""

    class Undealt(models.TextChoices):
        """How it was settled without a match."""

        FIRST_OUT = "first_out", "Forfeited by the first"
        SECOND_OUT = "second_out", "Forfeited by the second"
        BOTH_OUT = "both_out", "Forfeited by both"
        BLOCK = "block", "Kept apart by a block"
        CUT_SHORT = "cut_short", "The season was ended first"

    season = models.ForeignKey(Season, models.PROTECT, related_name="fixtures", db_index=False)
    first = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    second = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    match = models.OneToOneField(Match, models.PROTECT, null=True, blank=True, related_name="+")
    undealt = models.CharField(max_length=10, choices=Undealt, blank=True)

    class Meta:
        ordering = ["pk"]  # in which they are dealt
        constraints = [
            models.UniqueConstraint(fields=["season", "first", "second"], name="one_fixture_each"),
            models.CheckConstraint(
                condition=models.Q(match__isnull=True) | models.Q(undealt=""),
                name="fixture_dealt_or_not",
            ),
        ]

    def __str__(self) -> str:
        return say(Message("{one} v {other}", one=self.first, other=self.second))

    @property
    def pair(self) -> tuple[int, int]:
        return self.first_id, self.second_id

    @property
    def result(self) -> str:
        """Says whether the first player won, drew or lost. It is empty until one of those is so."""
        if self.match:
            return "" if (result := self.match.result_for(0)) == "void" else result
        forfeits: dict[str, str] = {self.Undealt.FIRST_OUT: "lost", self.Undealt.SECOND_OUT: "won"}
        return forfeits.get(self.undealt, "")

    @property
    def is_playing(self) -> bool:
        return bool(self.match and self.match.is_playing)

    @property
    def was_played(self) -> bool:
        """The fixture had its own result, and not one that came from somebody going out."""
        match = self.match
        return bool(match and self.result and match.forfeit_because != Match.Forfeit.OUT)

    @property
    def is_settled(self) -> bool:
        return bool(self.undealt or self.result)


def champions(path: str = "players") -> Prefetch:  # type: ignore[type-arg]
    winners = SeasonPlayer.objects.filter(is_champion=True).select_related("user")
    return Prefetch(path, winners, to_attr="champions")
