"""The forms beside a table."""

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import names, renaming
from common.fields import LineField
from games.models import ChatMessage


class MessageForm(forms.Form):
    use_required_attribute = False  # A screen reader would call the empty box invalid.

    text = LineField(
        label=_("Message"),
        max_length=ChatMessage.MAX_LENGTH,
        error_messages={"required": _("Type a message first.")},
        widget=forms.TextInput(attrs={"autocomplete": "off", "dir": "auto"}),
    )


class NicknameForm(forms.Form):
    name = LineField(
        label=_("What shall we call you?"),
        help_text=_("A first name or a nickname. You can leave it empty."),
        required=False,
        widget=forms.TextInput(attrs={"autocomplete": "nickname", "maxlength": names.MAX_NICKNAME}),
    )

    def clean_name(self) -> str:
        if name := names.tidy(self.cleaned_data["name"]):
            renaming.check(name, is_a_nickname=True)
        return name
