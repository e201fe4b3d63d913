"""What each game has by way of bots. A game needs none: the site offers only what is here."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.bots import for_two, klondike, solitaire
from games.bots.hint import Hint
from games.bots.klondike import review as klondike_review
from games.bots.solitaire import review
from games.rules import Move, View
from games.rules.contract import Choice


@dataclass(frozen=True)
class Opponent:
    levels: tuple[Choice, ...]
    choose_move: Callable[[View, str, int], Move]  # given a level and a seed


@dataclass(frozen=True)
class Judge:
    """Weighs moves by playing on from them, over guesses at the cards that the view hides."""

    alternatives: Callable[[View], Sequence[Move]]  # the viewer's moves that are worth weighing
    # Given moves (None is to play on), a seed and so many rounds: each move's result in each
    # round, from 0 for a loss to 1 for a win. In a round, all the moves meet the same guess.
    trials: Callable[[View, Sequence[Move | None], int, int], list[list[float]]]
    rounds: int  # for a first look at a move


@dataclass(frozen=True)
class Reviewer:
    winning_chance: Callable[[View, int], float]
    luck: Callable[[Any], Sequence[str]] = lambda dealt: ()  # what each seat was dealt
    about_luck: Callable[[Mapping[str, str]], str] = lambda options: ""  # and why that matters
    judge: Judge | None = None


@dataclass(frozen=True)
class Solver:
    solve: Callable[[Any, int], list[Move] | None]  # given the state, with every card in it
    quick: int  # budgets
    thorough: int
    winnable_deals: tuple[int, ...]


@dataclass(frozen=True)
class Grader:
    """Tells numbered deals apart by difficulty. Each that has a grade can be won."""

    grades: tuple[Choice, ...]
    has_grade: Callable[[Any, str], bool]  # given the dealt state
    options: tuple[str, ...]  # the house rules on which a grade depends
    ready: Mapping[Any, tuple[int, ...]]  # deals, by a tuple of those rules' values and the grade


@dataclass(frozen=True)
class Bots:
    hint: Callable[[View], Hint | None] | None = None
    missed_play: Callable[[View, Move], Hint | None] | None = None
    opponent: Opponent | None = None
    reviewer: Reviewer | None = None
    solver: Solver | None = None
    grader: Grader | None = None
    explain: Callable[[View, Move], str] = lambda view, move: str(move)  # as an order


BOTS = defaultdict(
    Bots,
    {
        "double-solitaire": Bots(
            hint=solitaire.hint,
            missed_play=solitaire.missed_play,
            opponent=Opponent(solitaire.LEVELS, solitaire.choose_move),
            reviewer=Reviewer(
                solitaire.winning_chance,
                review.luck,
                review.about_luck,
                Judge(review.alternatives, review.trials, rounds=50),
            ),
            explain=review.explain_move,
        ),
        "double-klondike": Bots(
            hint=klondike.hint,
            solver=Solver(
                klondike.solve,
                klondike.QUICK_BUDGET,
                klondike.DEFAULT_BUDGET,
                klondike.WINNABLE_DEALS,
            ),
            reviewer=Reviewer(
                klondike_review.winning_chance,
                judge=Judge(klondike_review.alternatives, klondike.trials, rounds=16),
            ),
            grader=Grader(
                klondike.GRADES, klondike.has_grade, ("draw", "redeals"), klondike.GRADED_DEALS
            ),
            explain=klondike.explain_move,
        ),
        "klondike-for-two": Bots(
            hint=for_two.hint,
            opponent=Opponent(for_two.LEVELS, for_two.choose_move),
            reviewer=Reviewer(
                for_two.winning_chance,
                judge=Judge(for_two.alternatives, for_two.trials, rounds=24),
            ),
            explain=for_two.explain_move,
        ),
    },
)
