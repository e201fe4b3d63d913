"""The moments at which a game's chances moved: by a player's choice, or by the turn of a card.

Each suspect is weighed by playing on from it many times. They go through heats, of fewer suspects
and more rounds. Only the last heat is believed, as the earlier ones favour those that were lucky.
"""

from itertools import groupby, pairwise
from statistics import mean, stdev
from typing import Literal, TypedDict

from games.bots.catalogue import Judge
from games.bots.line import Line

# A heat takes this many of each seat's choices, for this multiple of the judge's rounds.
HEATS = ((60, 1), (12, 3), (5, 12))
STEEPEST = 3  # stretches of the chart in which to look for luck
# A difference is told only if it is so many standard errors, and so many points in a hundred.
BEYOND_NOISE, WORTH_TELLING = 2.5, 4


class Moment(TypedDict):
    """Chances are the mover's, in per cent."""

    # At a turning point, the move made is the first after which the solver found no win.
    kind: Literal["choice", "luck", "turning"]
    step: int  # moves made before it
    seat: int
    better: str  # the other move; empty for luck
    could: int  # with the other move, or before the card was seen
    did: int
    is_clear: bool


def suspect(
    kind: Literal["choice", "luck", "turning"], step: int, seat: int, better: str = ""
) -> Moment:
    return Moment(kind=kind, step=step, seat=seat, better=better, could=0, did=0, is_clear=False)


def choices(line: Line, judge: Judge, chosen: list[int]) -> list[Moment]:
    """Finds the steps at which a person moved and had some other move worth weighing."""
    return [
        suspect("choice", step, line.mover(step))
        for step in chosen
        if set(judge.alternatives(line.view(step, line.mover(step)))) - {line.moves[step]}
    ]


def cards_turned(line: Line, steps: list[int], chances: list[int]) -> list[Moment]:
    """Finds the moves that showed an unseen card where the chart is steepest."""
    stretches = zip(pairwise(steps), pairwise(chances), strict=True)
    steepest = sorted(stretches, key=lambda each: -abs(each[1][1] - each[1][0]))[:STEEPEST]
    return [
        suspect("luck", step, line.mover(step))
        for (start, end), _ in steepest
        for step in range(start, end)
        if line.reveals(step)
    ]


def entrants(moments: list[Moment], heat: int) -> list[Moment]:
    """Picks the moments for this heat. It takes fewer of luck, which is only an aside."""
    kept: list[Moment] = []
    for (kind, _), group in groupby(sorted(moments, key=_pool), key=_pool):
        pool, room = list(group), HEATS[heat][0] // (2 if kind == "luck" else 1)
        if not heat:
            kept += pool[:: -(-len(pool) // room)]
        else:
            kept += [
                m for m in sorted(pool, key=size, reverse=True) if size(m) > 0 or kind == "turning"
            ][:room]
    return kept


def weigh(moment: Moment, line: Line, judge: Judge, heat: int) -> Moment:
    step, seat, rounds = moment["step"], moment["seat"], judge.rounds * HEATS[heat][1]
    view, made, seed = line.view(step, seat), line.moves[step], len(HEATS) * step + heat
    better = moment["better"]
    if moment["kind"] == "luck":
        (could,) = judge.trials(view, [made], seed, rounds)
        (did,) = judge.trials(line.view(step + 1, seat), [None], seed, rounds)
    else:
        others = [line.rules.parse_move(better)] if better else judge.alternatives(view)
        others = [move for move in others if move != made]
        did, *results = judge.trials(view, [made, *others], seed, rounds)
        could, better = max(zip(results, map(str, others), strict=True), key=lambda r: sum(r[0]))
        if heat == len(HEATS) - 1 and sum(could) > sum(did):
            # Playouts never take a move back, as a person may. What they reached, they could reach.
            for later in _reached_unaided(line, step):
                did = max(did, *judge.trials(line.view(later, seat), [None], seed, rounds), key=sum)
    gaps = [one - other for one, other in zip(could, did, strict=True)]
    weighed: Moment = moment | {"better": better, "could": _percent(could), "did": _percent(did)}
    noise = 100 * stdev(gaps) / rounds**0.5
    weighed["is_clear"] = size(weighed) >= max(BEYOND_NOISE * noise, WORTH_TELLING)
    return weighed


def _reached_unaided(line: Line, step: int) -> set[int]:
    """Gives the nearest and furthest later steps that took no other player and no new card."""
    end, seat = step, line.mover(step)
    while end < len(line.moves) and line.mover(end) == seat and not line.reveals(end):
        end += 1
    return {step + 2, end} if end > step + 1 else set()


def size(moment: Moment) -> int:
    """Measures what a choice cost, or how far a card moved the chances either way."""
    cost = moment["could"] - moment["did"]
    return abs(cost) if moment["kind"] == "luck" else cost


def _pool(moment: Moment) -> tuple[str, int]:
    return moment["kind"], 0 if moment["kind"] == "luck" else moment["seat"]


def _percent(results: list[float]) -> int:
    return round(100 * mean(results))
