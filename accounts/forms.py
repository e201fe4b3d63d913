from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.conf import settings

from accounts.models import User

_AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "autocomplete": "username"}


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = "Username or email"
        self.fields["login"].widget.attrs = dict(_AS_TYPED)
        self.fields["password"].widget.attrs.pop("placeholder")


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Other players see this."
        self.fields["password1"].help_text = "At least 8 characters."
        if settings.SENDS_MAIL:
            self.fields["email"].help_text = "To hear when it's your turn, or reset your password."
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)


class PreferencesForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = [
            "theme",
            "four_colours",
            "large_print",
            "left_handed",
            "sound",
            "hide_clock",
            "mail",
        ]
        widgets = {"theme": forms.RadioSelect, "mail": forms.RadioSelect}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.SENDS_MAIL:
            del self.fields["mail"]
