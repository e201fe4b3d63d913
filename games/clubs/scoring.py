"""A season's arithmetic: pairings, absences, points and tie-breaks. Players are numbers."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

AT_A_TIME = 3  # matches for each player
WIN, DRAW, LOSS = 1.0, 0.5, 0.0
POINTS = {"won": WIN, "drawn": DRAW, "lost": LOSS}

Pair = tuple[int, int]  # the first starts


class Result(NamedTuple):
    first: int
    second: int
    points: float  # the first player's. The other has the rest.


class Finish(NamedTuple):
    """How a player did in one round of a patience season."""

    player: int
    place: int
    cards: int


class Attendance(NamedTuple):
    """One of a player's finished matches. Times are in seconds."""

    missed: bool  # their time ran out before their first move
    turn_began: float
    ended: float


@dataclass(frozen=True)
class Standing:
    player: int
    place: int
    points: float
    tie_break: float
    played: int


def pairings(players: int, times_round: int = 1) -> list[Pair]:
    """Pairs everyone with everyone, a round at a time, with the starts shared evenly."""
    ring = players - 1 + players % 2  # all but one sit in a ring, and that one may be a bye
    once = []
    for turn in range(ring):
        met = [((turn + n) % ring, (turn - n) % ring) for n in range(1, ring // 2 + 1)]
        for low, high in map(sorted, [*met, (turn, ring)]):
            if high < players:
                once.append((low, high) if (low + high) % 2 else (high, low))
    return once + [(second, first) for first, second in once] * (times_round - 1)


def next_to_deal(waiting: Iterable[Pair], playing: Sequence[Pair]) -> list[Pair]:
    """Picks the earliest fixture that has room. A return match waits for the first to end."""
    load = Counter(player for pair in playing for player in pair)
    at_the_table, dealt = set(map(frozenset, playing)), []
    for pair in waiting:
        if all(load[player] < AT_A_TIME for player in pair) and frozenset(pair) not in at_the_table:
            dealt.append(pair)
            at_the_table.add(frozenset(pair))
            load.update(pair)
    return dealt


def missed_two_running(matches: Iterable[Attendance]) -> bool:
    """A second miss counts only if its turn began after the player was told of the first.

    Matches that are dealt together run out together, and one day away is not two absences.
    """
    told_at = None
    for match in sorted(matches, key=lambda each: each.ended):
        if not match.missed:
            told_at = None
        elif told_at is None:
            told_at = match.ended
        elif match.turn_began >= told_at:
            return True
    return False


def standings(players: Sequence[int], results: Iterable[Result]) -> list[Standing]:
    """Ranks a round robin. The tie-break is a player's points against those who have as many.

    A result against anybody who is not among the players counts for neither of the two.
    """
    scores: dict[int, list[tuple[int, float]]] = {player: [] for player in players}
    for first, second, points in results:
        if first in scores and second in scores:
            scores[first].append((second, points))
            scores[second].append((first, WIN - points))
    total = {player: sum(points for _, points in scores[player]) for player in players}
    among_equals = {
        player: sum(points for other, points in scores[player] if total[other] == total[player])
        for player in players
    }
    return _ranked({each: (total[each], among_equals[each], len(scores[each])) for each in players})


def points_in_a_round(players: Sequence[int], finishes: Iterable[Finish]) -> dict[int, int]:
    """First place scores as many points as there are players, and each later place one fewer.

    Anybody who is not among the players takes no place from those who are.
    """
    places = {finish.player: finish.place for finish in finishes if finish.player in players}
    return {
        player: len(players) - sum(other < place for other in places.values())
        for player, place in places.items()
    }


def standings_of_rounds(
    players: Sequence[int], rounds: Sequence[Sequence[Finish]]
) -> list[Standing]:
    """Ranks a patience season. The tie-break is all the cards that a player has founded."""
    scored, figures = [points_in_a_round(players, finishes) for finishes in rounds], {}
    for player in players:
        cards = [each.cards for finishes in rounds for each in finishes if each.player == player]
        figures[player] = sum(points.get(player, 0) for points in scored), sum(cards), len(cards)
    return _ranked(figures)


def _ranked(figures: Mapping[int, tuple[float, float, int]]) -> list[Standing]:
    """Puts the best first. Players who are level on points and on the tie-break share a place."""
    merit = {player: (points, tie_break) for player, (points, tie_break, _) in figures.items()}
    return [
        Standing(each, 1 + sum(other > merit[each] for other in merit.values()), *figures[each])
        for each in sorted(merit, key=merit.__getitem__, reverse=True)
    ]
