"""Works a finished game's review out, a few seconds at a time, so that searches can take turns."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypedDict

from games.bots import moments, outlook
from games.bots.catalogue import Judge, Solver
from games.bots.line import Line
from games.bots.moments import HEATS, Moment
from games.bots.outlook import Outlook
from games.rules import Rules, View

POINTS_A_SLICE = 4
EFFORT_A_SLICE = 12  # moments of the first heat


class Findings(TypedDict, total=False):
    outlook: Outlook  # of a game for one that was not won
    steps: list[int]  # the chart's
    chances: list[int]  # the first seat's at each of those, in per cent
    heat: int
    waiting: list[Moment]  # to be weighed in this heat
    weighed: list[Moment]
    moments: list[Moment]  # once all is done


@dataclass(frozen=True)
class Review:
    line: Line
    chart: list[int]  # the steps at which to estimate the chances. Earlier ones are not reviewed.
    chosen: list[int]  # those at which a person made the move
    winning_chance: Callable[[View, int], float]
    judge: Judge | None
    solver: Solver | None

    def advance(self, found: Findings) -> Findings:
        """Works one slice out. The review is done when it has `moments`."""
        found = Findings(steps=self.chart, chances=[]) | found
        if self.solver and not self.line.rules.outcome(self.line.states[-1]):
            known = found.get("outlook") or outlook.unknown(len(self.line.moves))
            if not outlook.is_settled(known, first := self.chart[0]):
                return found | {"outlook": outlook.narrow(known, self.line, self.solver, first)}
        if steps := found["steps"][len(found["chances"]) :][:POINTS_A_SLICE]:
            return found | {"chances": found["chances"] + [self._chance(step) for step in steps]}
        if not self.judge:
            return found | {"moments": []}
        if "heat" not in found:
            waiting = moments.entrants(self._suspects(found, self.judge), 0)
            return found | {"heat": 0, "waiting": waiting, "weighed": []}
        return self._weigh_some(found, self.judge)

    def _chance(self, step: int) -> int:
        # One seed throughout, so that the line moves with the game and not with the dice.
        return round(100 * self.winning_chance(self.line.view(step, None), 0))

    def _suspects(self, found: Findings, judge: Judge) -> list[Moment]:
        line, turning = self.line, None
        if (known := found.get("outlook")) and known["won"] is not None:
            turning = turning_point(known, line.rules, line.states[known["won"]])
        # Once the last win has gone, nothing can have mattered.
        end = turning["step"] if turning else len(line.moves)
        luck = moments.cards_turned(line, found["steps"], found["chances"])
        return [
            *filter(None, [turning]),
            *moments.choices(line, judge, [step for step in self.chosen if step < end]),
            *(moment for moment in luck if moment["step"] < end),
        ]

    def _weigh_some(self, found: Findings, judge: Judge) -> Findings:
        heat, count = found["heat"], max(EFFORT_A_SLICE // HEATS[found["heat"]][1], 1)
        some, waiting = found["waiting"][:count], found["waiting"][count:]
        weighed = found["weighed"] + [moments.weigh(m, self.line, judge, heat) for m in some]
        if waiting:
            return found | {"waiting": waiting, "weighed": weighed}
        if heat + 1 < len(HEATS):
            waiting = moments.entrants(weighed, heat + 1)
            return found | {"heat": heat + 1, "waiting": waiting, "weighed": []}
        told = [moment for moment in weighed if moment["is_clear"] or moment["kind"] == "turning"]
        return found | {"waiting": [], "weighed": [], "moments": told}


def turning_point(known: Outlook, rules: Rules[Any], last_won: Any) -> Moment | None:
    if known["won"] is None or known["lost"] is None:
        return None
    better = outlook.next_move(known, rules, last_won)
    return moments.suspect("turning", known["won"], rules.turn(last_won), str(better))


def percent_done(found: Findings) -> int:
    """The chart is taken to last as long as each heat."""
    stages = len(found["chances"]) / len(found["steps"])
    if "heat" in found:
        weighed = len(found["weighed"])
        stages += found["heat"] + weighed / max(weighed + len(found["waiting"]), 1)
    return 100 if "moments" in found else int(100 * stages / (1 + len(HEATS)))
