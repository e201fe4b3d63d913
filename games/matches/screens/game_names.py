"""The names that the games go by. They overlap, so a visitor may have come for another one."""

from dataclasses import dataclass
from typing import Any

from django.urls import reverse

from games.matches.screens.markup import Link
from games.rules import GAMES, Message, Rules
from games.words import one_of


@dataclass(frozen=True)
class Listed:
    link: Link
    emblem: str
    summary: str
    names: str


def other_names(rules: Rules[Any]) -> str:
    names = one_of(rules.about.also_called)
    return Message("Also called {names}.", names=names) if names else ""


def namesakes(rules: Rules[Any]) -> list[Listed]:
    """Lists the games that go by this one's name too."""
    return [_listed(each) for each in GAMES.values() if rules.name in each.about.also_called]


def other_games(rules: Rules[Any]) -> list[Listed]:
    return [_listed(each) for each in GAMES.values() if each.key != rules.key]


def _listed(rules: Rules[Any]) -> Listed:
    link = Link(rules.name, reverse("rules", args=[rules.key]))
    return Listed(link, rules.about.emblem, rules.about.summary, other_names(rules))
