"""How a player is getting on: what their choices have cost, and their puzzle level."""

from dataclasses import dataclass

from accounts.models import User
from games.rules import Message
from games.words import all_of
from puzzles import queries
from puzzles.finding import TOP_LEVEL

LEAST_HEIGHT = 20  # of the chart, in points, lest a small slip fill it


@dataclass(frozen=True)
class Bar:
    x: int
    y: int  # of its top, on a chart that is 100 high


@dataclass(frozen=True)
class Progress:
    level: Message
    solved: int
    bars: list[Bar]
    highest: int
    width: int
    costs_in_words: str


def progress_of(user: User) -> Progress:
    costs = queries.costs_of(user)
    highest = max([*costs, LEAST_HEIGHT])
    return Progress(
        Message("{level} of {top}", level=queries.level_of(user), top=TOP_LEVEL),
        queries.solved_by(user),
        # A game that cost nothing still has a sliver, to show that it is there.
        [Bar(10 * n + 5, min(100 - 100 * cost // highest, 98)) for n, cost in enumerate(costs)],
        highest,
        10 * max(len(costs), queries.GAMES_CHARTED // 2),
        all_of(costs),
    )
