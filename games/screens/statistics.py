"""A player's figures at the games for one."""

from collections.abc import Iterator
from dataclasses import dataclass

from accounts.models import User
from games.queries import players
from games.rules import GAMES


@dataclass(frozen=True)
class Figures:
    title: str
    statistics: players.SoloStatistics


def figures_of(player: User) -> Iterator[Figures]:
    for rules in (each for each in GAMES.values() if each.seats == 1):
        played = players.statistics_by_variant(player, rules.key) or {(): players.NO_GAMES}
        for variant, statistics in played.items():
            title = " · ".join([rules.name, *(choice.label for choice in variant)])
            yield Figures(title, statistics)
