from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.html import format_html

from accounts.models import User
from accounts.text import LineField
from games.actions.start import Deal, Terms
from games.models import Holiday, Match, Message, Seat
from games.rules import GAMES, Rules
from games.rules.contract import Choice
from games.rules.deals import parse_deal_number

Kind = Match.Kind

OPPONENTS = (
    Choice(Kind.LINK, "Someone I invite", "You get a link to send them."),
    Choice(Kind.PLAYER, "A player I name", "They get a challenge."),
    Choice(Kind.LOBBY, "Anyone", "Your invitation goes in the lobby."),
)
STARTS = {"lots": "Draw lots", "me": "I do", "them": "They do"}
DAYS = {"1": "1 day", "3": "3 days", "7": "7 days", "14": "14 days", "0": "No limit"}
AUDIENCES = {
    "usual": "Public from the lobby, otherwise private",
    "private": "Private: only the players",
    "public": "Public: anyone may watch",
}


class OneOf(forms.ChoiceField):
    """A choice with a default, in any letter case."""

    widget = forms.RadioSelect

    def __init__(self, label: str, choices: Mapping[str, str], default: str = "") -> None:
        self.default = default or next(iter(choices))
        super().__init__(label=label, choices=dict(choices), required=False, initial=self.default)

    @staticmethod
    def explained(label: str, choices: tuple[Choice, ...]) -> "OneOf":
        line = "<strong>{}</strong> <small>{}</small>"
        return OneOf(label, {c.value: format_html(line, c.label, c.help) for c in choices})

    def to_python(self, value: Any) -> str:
        return str(value or "").strip().lower() or self.default

    def bound_data(self, data: Any, initial: Any) -> str:
        return self.to_python(data)


class NewMatchForm(forms.Form):
    """The terms of a match. Every field has a default."""

    def __init__(self, rules: Rules[Any], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rules = rules
        for option in rules.options:
            self.fields[option.key] = OneOf.explained(option.label, option.choices)

    @staticmethod
    def for_game(rules: Rules[Any], *args: Any, **kwargs: Any) -> "NewMatchForm":
        return (SoloForm if rules.seats == 1 else OpponentForm)(rules, *args, **kwargs)

    @property
    def house_rules(self) -> list[forms.BoundField]:
        return [self[option.key] for option in self.rules.options]

    @property
    def options(self) -> dict[str, str]:
        return {option.key: self.cleaned_data[option.key] for option in self.rules.options}

    def terms(self) -> Terms:
        return Terms(self.rules.key, Kind.SOLO, self.options)

    def chosen_deal(self) -> Deal | None:
        return None


class SoloForm(NewMatchForm):
    deal = LineField(
        label="Deal number",
        help_text="Leave it empty for a fresh shuffle. A number gives the same cards every time.",
        required=False,
        widget=forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"}),
    )

    def clean_deal(self) -> Deal | None:
        text = self.cleaned_data["deal"]
        try:
            return Deal.numbered(self.rules.key, parse_deal_number(text)) if text else None
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def chosen_deal(self) -> Deal | None:
        deal: Deal | None = self.cleaned_data["deal"]
        return deal


class OpponentForm(NewMatchForm):
    opponent = OneOf.explained("Who will you play?", OPPONENTS)
    player = LineField(label="Their username", required=False, max_length=90)
    starts = OneOf("Who starts?", STARTS)
    days = OneOf("Time for each turn", DAYS, default="3")
    audience = OneOf("Who may watch?", AUDIENCES)
    rated = forms.BooleanField(required=False, help_text="It moves both ratings. Strict play only.")

    def clean(self) -> None:
        chosen = self.cleaned_data
        if chosen.get("opponent") == Kind.PLAYER and "player" in chosen:
            name = chosen["player"].removeprefix("@")
            chosen["invited"] = User.objects.named(name).filter(is_active=True).first()
            if not chosen["invited"]:
                problem = f"Nobody here is called “{name}”." if name else "Type their username."
                self.add_error("player", problem)

    def terms(self) -> Terms:
        chosen = self.cleaned_data
        kind, audience = chosen["opponent"], chosen["audience"]
        between_people = kind in Match.BETWEEN_PEOPLE
        return Terms(
            self.rules.key,
            kind,
            self.options,
            seat={"me": 0, "them": 1}.get(chosen["starts"]),
            days_a_turn=int(chosen["days"]) if between_people else 0,
            public=audience == "public" or (audience == "usual" and kind == Kind.LOBBY),
            rated=chosen["rated"] and between_people,
            invited=chosen.get("invited"),
        )


class MessageForm(forms.Form):
    text = LineField(
        label="Message",
        max_length=Message.MAX_LENGTH,
        error_messages={"required": "Type a message first."},
        widget=forms.TextInput(attrs={"autocomplete": "off", "dir": "auto"}),
    )


class HolidayForm(forms.Form):
    days = forms.IntegerField(label="Days away", min_value=1, max_value=Holiday.DAYS_A_YEAR)


class GameFilterForm(forms.Form):
    game = forms.ChoiceField(
        choices={"": "Both games"} | {key: rules.name for key, rules in GAMES.items()},
        required=False,
    )
    result = forms.ChoiceField(choices=[("", "Any result"), *Seat.Result.choices], required=False)
    against = LineField(required=False, max_length=90)
