"""How hard a deal is, by which of the players wins it. A deal between two grades has neither."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from games.bots.klondike.hints import hint
from games.bots.klondike.players import beginner, steady, wins
from games.bots.klondike.position import RULES, read_all
from games.bots.klondike.solver import QUICK_BUDGET, solve
from games.rules import Message
from games.rules.contract import Choice
from games.rules.klondike.state import State

GRADES = (
    Choice(
        "easy",
        Message("Easy"),
        Message("A computer player that makes every play it sees won this deal time after time."),
    ),
    Choice(
        "medium",
        Message("Medium"),
        Message("Making every play in sight kept losing this deal, but careful play won it."),
    ),
    Choice(
        "hard",
        Message("Hard"),
        Message("This deal can be won, but only a solver that sees every card has done it."),
    ),
)

# The beginner plays partly at random, so one game could be a fluke either way.
BEGINNERS_GAMES = 4


def has_grade(state: State, grade: str) -> bool:
    """Says whether the deal, played without taking back, has that grade. If so, it can be won."""
    state = replace(state, takeback=False)
    match grade:
        case "easy":
            return all(_beginners_results(state))
        case "medium":
            return not any(_beginners_results(state)) and _careful_play_wins(state)
        case "hard":
            return (
                not any(_beginners_results(state))
                and not _careful_play_wins(state)
                and solve(state, QUICK_BUDGET) is not None
            )
    raise ValueError(f"There is no grade {grade!r}.")


def _beginners_results(state: State) -> Iterator[bool]:
    position, talon = read_all(state)
    return (wins(beginner(Random(seed)), position, talon) for seed in range(BEGINNERS_GAMES))


def _careful_play_wins(state: State) -> bool:
    if wins(steady, *read_all(state)):
        return True
    while advice := hint(RULES.view(state, 0)):
        state = RULES.apply(state, advice.move)
    return RULES.outcome(state) is not None
