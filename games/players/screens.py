"""A player's figures: statistics at the games for one, and ratings and places at the others."""

from collections.abc import Iterator
from dataclasses import dataclass

from accounts.models import User
from games.matches.queries import ratings, scores
from games.matches.screens.markup import dotted
from games.matches.screens.rows import place_in_brief
from games.rules import GAMES, Message


@dataclass(frozen=True)
class Figures:
    title: str
    statistics: scores.SoloStatistics


def figures_of(player: User) -> Iterator[Figures]:
    for rules in (each for each in GAMES.values() if each.seats == 1):
        for variant, statistics in scores.statistics_by_variant(player, rules.key).items():
            title = dotted([rules.name, *(choice.label for choice in variant)])
            yield Figures(title, statistics)


@dataclass(frozen=True)
class Placings:
    game: str
    played: int
    places: list[tuple[str, int]]  # each that they have had, and how often


def placings_of(player: User) -> Iterator[Placings]:
    for rules in (each for each in GAMES.values() if not each.takes_turns):
        if times := scores.times_placed(player, rules.key):
            places = [(place_in_brief(n, is_final=True), times[n]) for n in sorted(times)]
            yield Placings(rules.name, sum(times.values()), list(places))


@dataclass(frozen=True)
class Rated:
    game: str
    label: str
    points: int
    history: list[int]


def ratings_of(player: User) -> Iterator[Rated]:
    for rules in ratings.rated_games():
        if rating := player.ratings.filter(game=rules.key, matches__gt=0).first():
            label = Message("Rating (provisional)") if rating.is_provisional else Message("Rating")
            yield Rated(rules.name, label, rating.points, ratings.rating_history(player, rules.key))
