"""What a review asks of Klondike for Two."""

from collections.abc import Sequence
from random import Random

from games.bots import guesses
from games.bots.klondike_for_two.habits import careful, plays
from games.bots.klondike_for_two.table import Play, Table
from games.rules import Move, View

# How often a playout's players choose at random, lest a late game be played one way only.
WHIM = 0.05
STEPS_A_CHANCE = 25_000


def winning_chance(view: View, seed: int) -> float:
    return guesses.chance(Table.of(view), _play_out, seed, STEPS_A_CHANCE)


def alternatives(view: View) -> list[Move]:
    table = Table.of(view)
    return [table.move(play) for play in _choices(table)]


def trials(view: View, moves: Sequence[Move | None], seed: int, rounds: int) -> list[list[float]]:
    return guesses.trials(Table.of(view), _play_out, moves, seed, rounds)


def _choices(table: Table) -> list[Play | None]:
    return [*plays(table), None]


def _play_out(table: Table, luck: Random) -> int:
    steps = 0
    while not table.is_over():
        steps += 1
        table.make(luck.choice(_choices(table)) if luck.random() < WHIM else careful(table))
    return steps
