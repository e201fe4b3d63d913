from typing import Any

from django import forms
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names, renaming
from accounts.forms import check_password
from accounts.models import User
from common.fields import LineField
from games.matches.actions.terms import Terms
from games.matches.forms.fields import OneOf, Switch, player_called
from games.matches.forms.start import DAYS, NewMatchForm
from games.matches.forms.table import NicknameForm
from games.models import Match
from games.players.forms import picture_fields
from games.rules import Message


def _secret(label: Any, filled_with: str = "off") -> forms.CharField:
    widget = forms.PasswordInput(attrs={"autocomplete": filled_with})
    return forms.CharField(label=label, strip=False, max_length=200, widget=widget)


class ChildForm(forms.Form):
    name = LineField(
        label=_("First name"),
        error_messages={"required": _("Type their first name.")},
        widget=forms.TextInput(attrs={"autocomplete": "off", "maxlength": names.MAX_NICKNAME}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= picture_fields(self.initial.get("face", User.Face.JH), required=False)

    def clean_name(self) -> str:
        renaming.check(name := names.tidy(self.cleaned_data["name"]), is_a_nickname=True)
        return name


class WelcomeForm(NicknameForm):
    """A child who can't read knows people by their pictures."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["face"] = picture_fields("", required=False)["face"]
        self.fields["face"].label = gettext("Which picture will they know you by?")


class TableForm(forms.ModelForm[User]):
    """A child's preferences, which their parent sets."""

    class Meta:
        model = User
        fields = (
            "find_it",
            "read_aloud",
            "sound",
            "large_print",
            "left_handed",
            "no_tips",
            "chat_off",
        )
        labels = {"chat_off": _("No reactions")}
        help_texts = {"chat_off": _("They neither send nor get the little pictures.")}

    def save(self, commit: bool = True) -> User:
        self.instance.save(update_fields=list(self.fields))
        return self.instance


class FamilyForm(forms.Form):
    hears_of_turns = Switch(label=_("Tell me when it is a child's turn"))


class PinForm(forms.Form):
    pin = forms.CharField(
        label=_("A PIN of 4 to 8 digits"),
        help_text=_("Leave it empty to have none."),
        required=False,
        max_length=30,
        widget=forms.PasswordInput(attrs={"inputmode": "numeric", "autocomplete": "new-password"}),
    )

    def clean_pin(self) -> str:
        pin = "".join(self.cleaned_data["pin"].split())
        if pin and not (pin.isdecimal() and 4 <= len(pin) <= 8):
            raise forms.ValidationError(gettext("A PIN has 4 to 8 digits, and nothing else."))
        return pin


class AdultForm(forms.Form):
    secret = _secret(_("PIN or password"))


class ApprovalForm(forms.Form):
    player = LineField(
        label=_("Or somebody who has an account, by their username"),
        max_length=90,
        widget=forms.TextInput(attrs={"autocomplete": "off", "autocapitalize": "none"}),
    )

    def clean_player(self) -> User:
        return player_called(self.cleaned_data["player"])


class ParentsPasswordForm(forms.Form):
    password = _secret(_("Your own password"), "current-password")

    def __init__(self, parent: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.parent = parent

    def clean_password(self) -> None:
        check_password(self.parent, self.cleaned_data["password"])


class HandOverForm(ParentsPasswordForm):
    field_order = ["username", "new_password", "password"]

    username = LineField(label=_("Their username"), help_text=_("Other players see this."))
    new_password = _secret(_("Their password"), "new-password")

    def clean_username(self) -> str:
        renaming.check(name := names.tidy(self.cleaned_data["username"]), is_a_nickname=False)
        User(username=name).clean()
        return name

    def clean_new_password(self) -> str:
        """Gives its hash, which is too slow to make inside a transaction."""
        validate_password(self.cleaned_data["new_password"])
        return make_password(self.cleaned_data["new_password"])


class PlayForm(NewMatchForm):
    """The terms of a match with a child."""

    days = OneOf(Message("Time for each turn"), DAYS, default="0")

    @property
    def main_fields(self) -> list[forms.BoundField]:
        return [*self.house_rules, self["days"]]

    def terms_with(self, other: User, *, may_set_a_clock: bool) -> Terms:
        days = int(self.cleaned_data["days"]) * may_set_a_clock
        return Terms(self.rules.key, Match.Kind.PLAYER, self.options, 0, days, invited=other)
