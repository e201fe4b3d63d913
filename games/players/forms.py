from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.models.user import LIKENESS
from accounts.templatetags.people import likeness
from common.fields import LineField
from games.models import Holiday, Seat
from games.models.match import game_names
from games.rules import GAMES


class HolidayForm(forms.Form):
    days = forms.IntegerField(label=_("Days away"), min_value=1, max_value=Holiday.DAYS_A_YEAR)


def _any_game() -> dict[str, str]:
    return {"": gettext("Both games") if len(GAMES) == 2 else gettext("All games")} | game_names()


class GameFilterForm(forms.Form):
    game = forms.ChoiceField(label=_("Game"), choices=_any_game, required=False)
    result = forms.ChoiceField(
        label=_("Result"), choices=[("", _("Any result")), *Seat.Result.choices], required=False
    )
    against = LineField(
        label=pgettext_lazy("an opponent", "Against"), required=False, max_length=90
    )


class NameForm(forms.Form):
    name = LineField(label=_("Your name"), required=False, max_length=200)


class AvatarForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = LIKENESS

    def __init__(self, user: User, data: Any = None) -> None:
        face, colour = user.likeness
        super().__init__(data, instance=user, initial={"face": face, "colour": colour})
        self.fields |= picture_fields(face)


def picture_fields(face: str, *, required: bool = True) -> dict[str, forms.Field]:
    """Each colour is shown on this face."""
    faces = {key: _pictured(key, "plain", label) for key, label in User.Face.choices}
    colours = {key: _pictured(face, key, label) for key, label in User.Colour.choices}
    return {
        name: forms.ChoiceField(
            label=label, choices=choices, required=required, widget=forms.RadioSelect
        )
        for name, label, choices in (
            ("face", pgettext_lazy("of an avatar", "Face"), faces),
            ("colour", _("Colour"), colours),
        )
    }


def _pictured(face: str, colour: str, label: object) -> str:
    return format_html('{}<span class="unseen">{}</span>', likeness(face, colour), label)
