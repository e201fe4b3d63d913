"""The moments at which a game's chances moved: by a player's choice, or by the turn of a card.

Each suspect is weighed by playing on from it many times. They go through heats, of fewer suspects
and more rounds. Only the final is believed, as the heats favour those that were lucky.
"""

from itertools import groupby, pairwise
from math import inf
from statistics import mean, stdev
from typing import Literal, NotRequired, TypedDict

from games.bots.catalogue import Judge
from games.bots.line import Line
from games.rules import Move

# A heat takes this many of each seat's choices, for this multiple of the judge's rounds.
HEATS = ((32, 1), (14, 2), (6, 3), (4, 6))
FINAL = len(HEATS) - 1
MOST_LEGS = 5  # of the final, which is run again while the answer is in doubt
STEEPEST = 3  # stretches of the chart in which to look for luck
# A difference is told only if it is so many standard errors, and so many points in a hundred.
BEYOND_NOISE, WORTH_TELLING = 2.5, 4

Kind = Literal["choice", "luck", "turning"]


class Moment(TypedDict):
    """Chances are the mover's, in per cent."""

    kind: Kind  # At a turning point, the move made is the first after which no win was found.
    step: int  # moves made before it
    seat: int
    better: str  # the other move; empty for luck
    could: int  # with the other move, or before the card was seen
    did: int
    is_clear: bool
    lead: NotRequired[float]  # by how many games `could` is ahead, over the heats so far


def suspect(kind: Kind, step: int, seat: int, better: str = "") -> Moment:
    return Moment(kind=kind, step=step, seat=seat, better=better, could=0, did=0, is_clear=False)


def choices(line: Line, judge: Judge, chosen: list[int]) -> list[Moment]:
    """Pairs each move of a person's with each of its rivals, the most promising first."""
    # Of equals, later ones go first: less is left to luck then, so that a choice counts for more.
    ranked = sorted(
        (_was_only_put_off(line, step, rival), -promise, -step, str(rival))
        for step in chosen
        for rival, promise in judge.rivals(
            line.view(step, line.mover(step)), line.moves[step]
        ).items()
    )
    return [suspect("choice", -back, line.mover(-back), rival) for _, _, back, rival in ranked]


def _was_only_put_off(line: Line, step: int, rival: Move) -> bool:
    """Says whether the player made that play all the same, before they turned a card."""
    card = line.rules.describe(line.states[step], rival).card
    for later in range(step + 1, len(line.moves)):
        if line.moves[later - 1].verb:
            break
        if line.moves[later] == rival and not rival.verb:
            return line.rules.describe(line.states[later], rival).card == card
    return False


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
    """Picks the moments for this heat, the likeliest first. Luck is an aside, and has less room."""
    kept: list[Moment] = []
    for (kind, _), group in groupby(sorted(moments, key=_pool), key=_pool):
        pool = sorted(group, key=_promise, reverse=True)
        if heat > 1:
            best_of_a_step = {moment["step"]: moment for moment in reversed(pool)}.values()
            pool = [m for m in pool if m in best_of_a_step and _promise(m) > 0]
        kept += pool[: -(-HEATS[heat][0] // (4 if kind == "luck" else 1))]
    return sorted(kept, key=lambda moment: (moment["kind"] == "luck", -_promise(moment)))


def weigh(moment: Moment, line: Line, judge: Judge, heat: int) -> Moment:
    if heat == FINAL:
        return _decide(moment, line, judge)
    if moment["kind"] == "turning":  # It is in the final, whatever the heats would say.
        return moment
    could, did = _results(moment, line, judge, heat)
    return moment | {"lead": moment.get("lead", 0) + sum(could) - sum(did)}


def _decide(moment: Moment, line: Line, judge: Judge) -> Moment:
    could: list[float] = []
    did: list[float] = []
    for leg in range(MOST_LEGS):
        more = _results(moment, line, judge, FINAL, leg)
        could, did = could + more[0], did + more[1]
        weighed, noise = _with_results(moment, could, did)
        is_sure = size(weighed) > (BEYOND_NOISE + 1.5) * noise
        if is_sure or size(weighed) <= max(noise * (leg + 1) / 2, WORTH_TELLING / 2):
            break
    if weighed["is_clear"] and moment["kind"] != "luck":
        # Playouts never take a move back, as a person may. What they reached, they could reach.
        for later in _reached_unaided(line, moment["step"]):
            view, rounds = line.view(later, moment["seat"]), judge.rounds * HEATS[FINAL][1]
            (reached,) = judge.trials(view, [None], _seed(moment, FINAL), rounds)
            if sum(reached) > sum(did[:rounds]):
                again, _ = _with_results(moment, could[:rounds], reached)
                if not again["is_clear"]:
                    return again
    return weighed


def _with_results(moment: Moment, could: list[float], did: list[float]) -> tuple[Moment, float]:
    """Gives the standard error of the difference too."""
    gaps = [one - other for one, other in zip(could, did, strict=True)]
    weighed: Moment = moment | {"could": round(100 * mean(could)), "did": round(100 * mean(did))}
    noise = 100 * stdev(gaps) / len(gaps) ** 0.5
    weighed["is_clear"] = size(weighed) >= max(BEYOND_NOISE * noise, WORTH_TELLING)
    return weighed, noise


def _results(
    moment: Moment, line: Line, judge: Judge, heat: int, leg: int = 0
) -> list[list[float]]:
    """Lists the results as they could have been, and then as they were."""
    step, seat, rounds = moment["step"], moment["seat"], judge.rounds * HEATS[heat][1]
    view, made, seed = line.view(step, seat), line.moves[step], _seed(moment, heat + leg)
    if moment["kind"] == "luck":
        after = line.view(step + 1, seat)
        return judge.trials(view, [made], seed, rounds) + judge.trials(after, [None], seed, rounds)
    return judge.trials(view, [line.rules.parse_move(moment["better"]), made], seed, rounds)


def _seed(moment: Moment, run: int) -> int:
    return (FINAL + MOST_LEGS) * moment["step"] + run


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


def _promise(moment: Moment) -> float:
    lead = moment.get("lead", 0)
    return {"turning": inf, "luck": abs(lead)}.get(moment["kind"], lead)


def _pool(moment: Moment) -> tuple[str, int]:
    return moment["kind"], 0 if moment["kind"] == "luck" else moment["seat"]
