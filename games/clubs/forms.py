from typing import Any

import regex
from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from common.fields import LineField
from games.matches.forms.fields import OneOf
from games.matches.forms.start import CLOCKS, NewMatchForm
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
    def __init__(self, rules: Rules[Any], available: list[User], *args: Any, **kwargs: Any) -> None:
        super().__init__(rules, *args, **kwargs)
        self.available = available
        if rules.seats == 1:
            days = OneOf(Message("Time for each round"), CLOCKS, default=str(USUAL_DAYS))
            self.fields["rounds"] = forms.IntegerField(
                label=_("Rounds"),
                initial=Season.USUAL_ROUNDS,
                min_value=1,
                max_value=Season.MOST_ROUNDS,
                required=False,
            )
        else:
            days = OneOf(Message("Time for each turn"), CLOCKS, default=str(USUAL_DAYS))
            self.fields["times_round"] = OneOf(Message("Everyone plays everyone"), TIMES_ROUND)
        days.error_messages["invalid_choice"] = _(
            "A season needs a clock, so that it ends: 1, 3, 7 or 14 days."
        )
        self.fields["days"] = days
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
        names = ("days", "times_round", "rounds", "players")
        return [self[name] for name in names if name in self.fields]

    @property
    def folded_fields(self) -> list[forms.BoundField]:
        return self.house_rules

    @property
    def length(self) -> tuple[int, int, int]:
        """Gives the days on the clock, the times round and the rounds."""
        chosen, is_alone = self.cleaned_data, "rounds" in self.fields
        rounds = chosen["rounds"] or Season.USUAL_ROUNDS if is_alone else 0
        return int(chosen["days"]), int(chosen.get("times_round", 1)), rounds

    @property
    def picked(self) -> list[User]:
        return [user for user in self.available if user.pk in self.cleaned_data.get("players", [])]
