"""Judging a position by playing it to the end over guesses at the unseen cards."""

from random import Random

from games.bots.solitaire.table import Play, Table
from games.rules import View


def winning_chance(view: View, seed: int) -> float:
    table, luck = Table.of(view), Random(seed)
    wins = 0
    for _ in range(100):
        table.shuffle_unseen(luck)
        wins += play_out(table.copy()) > 0
    return wins / 100


def best_play(table: Table, plays: list[Play], luck: Random) -> Play:
    scores = dict.fromkeys(plays, 0)
    for _ in range(20):
        table.shuffle_unseen(luck)
        for play in plays:
            trial = table.copy()
            trial.make(play)
            scores[play] += play_out(trial) > 0
    return max(plays, key=scores.__getitem__)


def play_out(table: Table) -> int:
    while table.cards_left(0) and table.cards_left(1):
        if play := next(table.plays(), None):
            table.make(play)
        else:
            table.carry_on()
    return table.cards_left(1) - table.cards_left(0)
