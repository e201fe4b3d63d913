"""Judging a game for two by playing it to the end, many times, over guesses at the unseen cards."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Protocol, Self, TypeVar

from games.rules import Move

# Budgets are counted in playout steps, so that a seed gives the same answer on any machine.
STEPS_A_CHANCE, MAX_PLAYOUTS = 4_000, 120


class Table(Protocol):
    """A quick, mutable copy of a game, as one side sees it."""

    def copy(self) -> Self: ...
    def shuffle_unseen(self, luck: Random) -> None: ...
    def play(self, move: Move) -> Any: ...
    def make(self, play: Any) -> None: ...
    def lead(self) -> int: ...


T = TypeVar("T", bound=Table)
PlayOut = Callable[[T, Random], int]  # plays to the end, and counts the steps that took


def chance(table: T, play_out: PlayOut[T], seed: int, steps: int = STEPS_A_CHANCE) -> float:
    """Gives the chance that the viewer's side wins, whoever is to move. A draw counts as half."""
    luck, won, playouts = Random(seed), 0.0, 0
    while playouts < MAX_PLAYOUTS and steps > 0:
        table.shuffle_unseen(luck)
        trial = table.copy()
        steps -= play_out(trial, luck)
        won += points(trial)
        playouts += 1
    return won / playouts


def rivals(choices: Sequence[Move], made: Move) -> dict[Move, float]:
    """The rule of thumb's choice comes first, and looks best. A play looks better than none."""
    return {move: 2 * (move == choices[0]) - bool(move.verb) for move in choices if move != made}


def trials(
    table: T, play_out: PlayOut[T], moves: Sequence[Move | None], seed: int, rounds: int
) -> list[list[float]]:
    luck = Random(seed)
    results: list[list[float]] = [[] for _ in moves]
    for _ in range(rounds):
        table.shuffle_unseen(luck)
        whims = luck.getrandbits(32)
        for move, own in zip(moves, results, strict=True):
            trial = table.copy()
            if move:
                trial.make(trial.play(move))
            play_out(trial, Random(whims))
            own.append(points(trial))
    return results


def points(finished: Table) -> float:
    lead = finished.lead()
    return 0.5 if lead == 0 else float(lead > 0)
