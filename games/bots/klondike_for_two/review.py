"""What a review asks of Klondike for Two."""

from collections.abc import Sequence
from random import Random

from games.bots import guesses
from games.bots.klondike_for_two.habits import careful, may_have_a_play, plays
from games.bots.klondike_for_two.table import Play, Table
from games.rules import Move, View

# How often a playout's players choose at random, lest a late game be played one way only.
WHIM_EVERY = 20
STEPS_A_CHANCE = 9_000


def winning_chance(view: View, seed: int) -> float:
    return guesses.chance(Table.of(view), _play_out, seed, STEPS_A_CHANCE)


def rivals(view: View, made: Move) -> dict[Move, float]:
    table = Table.of(view)
    return guesses.rivals([table.move(play) for play in (careful(table), *_choices(table))], made)


def trials(view: View, moves: Sequence[Move | None], seed: int, rounds: int) -> list[list[float]]:
    return guesses.trials(Table.of(view), _play_out, moves, seed, rounds)


def _choices(table: Table) -> list[Play | None]:
    return [*plays(table), None]


def _play_out(table: Table, luck: Random) -> int:
    """A whim hangs on the position, so that two lines which meet again have the same result."""
    steps, mood = 0, luck.getrandbits(32)
    while not table.is_over():
        steps += 1
        if not may_have_a_play(table):  # as at most steps, which halves the time
            table.make(None)
            continue
        side = table.sides[table.turn]
        whim, pick = divmod(
            hash((mood, side.face_up, side.to_turn, table.hand, table.idle_turns)), 99
        )
        if whim % WHIM_EVERY:
            table.make(careful(table))
        else:
            choices = _choices(table)
            table.make(choices[pick % len(choices)])
    return steps
