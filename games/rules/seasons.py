"""A round robin: who meets whom, what is dealt next, and the table. Players are numbers."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

AT_A_TIME = 3  # matches for each player
WIN, DRAW, LOSS = 1.0, 0.5, 0.0

Pair = tuple[int, int]  # the first starts


class Result(NamedTuple):
    first: int
    second: int
    points: float  # the first player's. The other has the rest.


@dataclass(frozen=True)
class Standing:
    player: int
    place: int
    points: float
    won: int
    drawn: int
    lost: int


def pairings(players: int, times_round: int = 1) -> list[Pair]:
    """Everyone against everyone, a round at a time, with the starts shared evenly."""
    ring = players - 1 + players % 2  # all but one sit in a ring, and that one may be a bye
    once = []
    for turn in range(ring):
        met = [((turn + n) % ring, (turn - n) % ring) for n in range(1, ring // 2 + 1)]
        for low, high in map(sorted, [*met, (turn, ring)]):
            if high < players:
                once.append((low, high) if (low + high) % 2 else (high, low))
    return once + [(second, first) for first, second in once] * (times_round - 1)


def next_to_deal(waiting: Iterable[Pair], playing: Sequence[Pair]) -> list[Pair]:
    """The earliest that there is room for. A return match waits for the first to end."""
    load = Counter(player for pair in playing for player in pair)
    at_the_table, dealt = set(map(frozenset, playing)), []
    for pair in waiting:
        if all(load[player] < AT_A_TIME for player in pair) and frozenset(pair) not in at_the_table:
            dealt.append(pair)
            at_the_table.add(frozenset(pair))
            load.update(pair)
    return dealt


def forfeits_two_running(forfeited: Iterable[bool]) -> bool:
    """Given, for each of a player's matches in the order that they ended, whether they did."""
    return any(one and another for one, another in pairwise(forfeited))


def standings(players: Sequence[int], results: Iterable[Result]) -> list[Standing]:
    """Best first: by points, and then by points against those who have as many."""
    scores: dict[int, list[tuple[int, float]]] = {player: [] for player in players}
    for first, second, points in results:
        scores[first].append((second, points))
        scores[second].append((first, WIN - points))
    total = {player: sum(points for _, points in scores[player]) for player in players}
    merit = {
        player: (
            total[player],
            sum(points for other, points in scores[player] if total[other] == total[player]),
        )
        for player in players
    }
    table = []
    for player in sorted(players, key=merit.__getitem__, reverse=True):
        place = 1 + sum(other > merit[player] for other in merit.values())
        counts = Counter(points for _, points in scores[player])
        table.append(
            Standing(player, place, total[player], counts[WIN], counts[DRAW], counts[LOSS])
        )
    return table
