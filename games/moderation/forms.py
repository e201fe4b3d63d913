from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.models.user import FOR_GOOD
from common.fields import LineField
from games.models import Club, Match, Report
from games.moderation.actions.moderation import Act
from games.moderation.queries.cases import open_actions
from games.rules import Message

LENGTHS = {str(n): Message("{count} day", "{count} days", count=n) for n in (1, 3, 7, 30)}
LENGTHS["0"] = Message("For good")


class ModerationForm(forms.Form):
    action = forms.ChoiceField(
        label=_("What to do"),
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("That has been done already, or can't be done now.")},
    )
    days = forms.ChoiceField(
        label=_("A mute or suspension lasts"),
        choices=LENGTHS,
        initial="7",
        help_text=_(
            "Any suspension loses their matches with people, and the rest of their seasons."
        ),
    )
    new_name = LineField(
        label=_("New name"),
        required=False,
        max_length=Club.NAME_LENGTH,
        help_text=_("For a rename. Empty picks one, or removes a guest's nickname."),
    )
    reason = LineField(
        label=_("Reason"),
        max_length=500,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text=_(
            "The player is told this. Of a void, both are; of a dismissal, the reporter is."
        ),
    )

    def __init__(
        self,
        moderator: User,
        player: User,
        match: Match | None,
        report: Report | None,
        data: Any = None,
        club: Club | None = None,
    ) -> None:
        super().__init__(data)
        self.moderator, self.player, self.match, self.report = moderator, player, match, report
        self.club, self.actions = club, open_actions(moderator, player, match, report, club)
        self.fields["action"].choices = [(each.value, each.label) for each in self.actions]  # type: ignore[attr-defined]

    def act(self) -> Act:
        chosen, days = self.cleaned_data, int(self.cleaned_data["days"])
        return Act(
            self.moderator,
            chosen["action"],
            self.player,
            chosen["reason"],
            self.match,
            self.report,
            until=timezone.now() + timedelta(days=days) if days else FOR_GOOD,
            new_name=chosen["new_name"],
            club=self.club,
        )


class ReportForm(forms.Form):
    reason = forms.ChoiceField(
        label=_("What is wrong?"), choices=Report.Reason, widget=forms.RadioSelect
    )
    details = LineField(
        label=_("Anything to add?"),
        required=False,
        max_length=1000,
        widget=forms.Textarea(attrs={"rows": 3}),
    )


class ClubReportForm(forms.Form):
    details = ReportForm.declared_fields["details"]
