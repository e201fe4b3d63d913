"""What each game has by way of bots. A game needs none: the site offers only what is here."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.bots import klondike, solitaire
from games.bots.hint import Hint, Miss
from games.bots.solitaire import review
from games.rules import Move, View
from games.rules.contract import Choice


@dataclass(frozen=True)
class Opponent:
    levels: tuple[Choice, ...]
    choose_move: Callable[[View, str, int], Move]  # given a level and a seed


@dataclass(frozen=True)
class Reviewer:
    misses: Callable[..., list[Miss]]  # given the deal, the moves, and the rules' version
    kings: Callable[[Any], list[int]] | None  # for programs; the site asks `luck`
    winning_chance: Callable[[View, int], float]
    luck: Callable[[Any], Sequence[str]] = lambda dealt: ()  # what each seat was dealt
    about_luck: Callable[[Mapping[str, str]], str] = lambda options: ""  # and why that matters


@dataclass(frozen=True)
class Solver:
    solve: Callable[[Any, int], list[Move] | None]  # the only bot that is shown the state
    quick: int  # budgets
    thorough: int
    winnable_deals: tuple[int, ...]


@dataclass(frozen=True)
class Bots:
    hint: Callable[[View], Hint | None] | None = None
    missed_play: Callable[[View, Move], Hint | None] | None = None
    opponent: Opponent | None = None
    reviewer: Reviewer | None = None
    solver: Solver | None = None


BOTS = defaultdict(
    Bots,
    {
        "double-solitaire": Bots(
            hint=solitaire.hint,
            missed_play=solitaire.missed_play,
            opponent=Opponent(solitaire.LEVELS, solitaire.choose_move),
            reviewer=Reviewer(
                review.misses,
                review.kings,
                solitaire.winning_chance,
                review.luck,
                review.about_luck,
            ),
        ),
        "double-klondike": Bots(
            hint=klondike.hint,
            solver=Solver(
                klondike.solve,
                klondike.QUICK_BUDGET,
                klondike.DEFAULT_BUDGET,
                klondike.WINNABLE_DEALS,
            ),
        ),
    },
)
