from typing import Any

import regex
from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.text import LineField
from games.forms.fields import OneOf
from games.forms.start import CLOCKS, PACES, NewMatchForm
from games.models import Club, Season
from games.models.match import USUAL_DAYS
from games.rules import Message, Rules

TIMES_ROUND = {"1": Message("Once"), "2": Message("Twice")}
_VISIBLE = regex.compile(r"(?V1)[[\p{L}\p{N}\p{So}]--\p{Default_Ignorable_Code_Point}--\u2800]")


class ClubForm(forms.Form):
    name = LineField(
        label=_("The club's name"),
        max_length=Club.NAME_LENGTH,
        error_messages={"required": _("Give the club a name.")},
        widget=forms.TextInput(attrs={"autocomplete": "off", "dir": "auto"}),
    )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not _VISIBLE.search(name):
            raise forms.ValidationError(_("A club's name needs a letter, a digit or an emoji."))
        return name


class SeasonForm(NewMatchForm):
    days = OneOf(Message("Time for each turn"), CLOCKS, default=str(USUAL_DAYS), in_brief=PACES)
    times_round = OneOf(Message("Everyone plays everyone"), TIMES_ROUND)

    def __init__(self, rules: Rules[Any], available: list[User], *args: Any, **kwargs: Any) -> None:
        super().__init__(rules, *args, **kwargs)
        self.available = available
        self.fields["days"].error_messages["invalid_choice"] = _(
            "A season needs a clock, so that it ends: 1, 3, 7 or 14 days a turn."
        )
        if len(available) > Season.MOST_PLAYERS:
            self.fields["players"] = forms.TypedMultipleChoiceField(
                label=_("Who plays?"),
                help_text=Message("Choose up to {count}.", count=Season.MOST_PLAYERS),
                choices=[(user.pk, str(user)) for user in available],
                initial=[user.pk for user in available[: Season.MOST_PLAYERS]],
                coerce=int,
                required=False,
                widget=forms.CheckboxSelectMultiple,
                error_messages={
                    "invalid_choice": _("One of those can no longer play. Choose again.")
                },
            )

    @property
    def main_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("days", "times_round", "players") if name in self.fields]

    @property
    def folded_fields(self) -> list[forms.BoundField]:
        return self.house_rules

    @property
    def picked(self) -> list[User]:
        return [user for user in self.available if user.pk in self.cleaned_data.get("players", [])]
