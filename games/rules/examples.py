"""A few opening moves of each game, for teaching it."""

from dataclasses import dataclass, replace

from games.rules import GAMES
from games.rules.cards import Cards
from games.rules.view import View


@dataclass(frozen=True)
class Example:
    game: str
    deck: Cards
    opening: str  # said of the deal
    steps: tuple[tuple[str, str], ...]  # a move, and what is said once it is made

    def after(self, count: int) -> tuple[View, str]:
        rules = GAMES[self.game]
        state, caption = rules.deal(self.deck), self.opening
        for move, caption in self.steps[:count]:  # noqa: B007
            state = rules.apply(state, rules.parse_move(move))
        return rules.view(state, None), caption


def example_of(game: str) -> Example | None:
    lesson = GAMES[game].about.lesson
    return Example(game, lesson.deck, lesson.opening, lesson.steps) if lesson else None


EXAMPLES = {game: example for game in GAMES if (example := example_of(game))}

# Double Solitaire's lesson a good way on, as a picture of the game.
_ONWARD = (
    "t1-f draw h-t2 draw h-t1 draw discard draw h-f"
    + " draw discard" * 2
    + " draw h-t1"
    + " draw discard" * 13
    + " draw h-f draw h-t1 draw h-t2 draw h-t3 draw h-t4"
    + " draw discard" * 3
    + " draw h-f draw discard draw discard draw h-f draw h-t3 draw"
)
SHOWCASE = replace(
    EXAMPLES["double-solitaire"], steps=tuple((move, "") for move in _ONWARD.split())
)
