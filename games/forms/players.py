from django import forms

from accounts.text import LineField
from games.models import Holiday, Message, Report, Seat
from games.models.match import game_names
from games.rules import GAMES


class MessageForm(forms.Form):
    text = LineField(
        label="Message",
        max_length=Message.MAX_LENGTH,
        error_messages={"required": "Type a message first."},
        widget=forms.TextInput(attrs={"autocomplete": "off", "dir": "auto"}),
    )


class HolidayForm(forms.Form):
    days = forms.IntegerField(label="Days away", min_value=1, max_value=Holiday.DAYS_A_YEAR)


def _any_game() -> dict[str, str]:
    return {"": "Both games" if len(GAMES) == 2 else "All games"} | game_names()


class GameFilterForm(forms.Form):
    game = forms.ChoiceField(choices=_any_game, required=False)
    result = forms.ChoiceField(choices=[("", "Any result"), *Seat.Result.choices], required=False)
    against = LineField(required=False, max_length=90)


class ReportForm(forms.Form):
    reason = forms.ChoiceField(
        label="What is wrong?", choices=Report.Reason, widget=forms.RadioSelect
    )
    details = LineField(
        label="Anything to add?",
        required=False,
        max_length=1000,
        widget=forms.Textarea(attrs={"rows": 3}),
    )
