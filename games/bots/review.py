"""Works a finished game's review out, about a second at a time, so that its progress can show."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypedDict

from games.bots import moments, outlook
from games.bots.catalogue import Judge, Reviewer, Solver
from games.bots.line import Line
from games.bots.moments import FINAL, HEATS, Moment
from games.bots.outlook import Outlook
from games.rules import Rules

POINTS_A_SLICE = 10
EFFORT_A_SLICE = 32  # moments of the first heat


class Findings(TypedDict, total=False):
    outlook: Outlook  # of a game for one that was not won
    steps: list[int]  # the chart's
    chances: list[int]  # the first seat's at each of those, in per cent
    running: int  # which heat
    to_weigh: list[Moment]  # in that heat
    done: list[Moment]
    moments: list[Moment]  # once all is done


@dataclass(frozen=True)
class Review:
    line: Line
    first: int  # Earlier steps are not reviewed.
    chosen: list[int]  # the steps at which a person made the move
    reviewer: Reviewer
    solver: Solver | None

    def advance(self, found: Findings) -> Findings:
        """Works one slice out. The review is done when it has `moments`."""
        found = Findings(steps=self._chart(), chances=[]) | found
        if steps := found["steps"][len(found["chances"]) :][:POINTS_A_SLICE]:
            return found | {"chances": found["chances"] + [self._chance(step) for step in steps]}
        if self.solver and not self.line.rules.outcome(self.line.states[-1]):
            known = found.get("outlook") or outlook.unknown(len(self.line.moves))
            if not outlook.is_settled(known, self.first):
                return found | {
                    "outlook": outlook.narrow(known, self.line, self.solver, self.first)
                }
        if not (judge := self.reviewer.judge):
            return found | {"moments": []}
        if "running" not in found:
            entered = moments.entrants(self._suspects(found, judge), 0)
            return found | {"running": 0, "to_weigh": entered, "done": []}
        return self._weigh_some(found, judge)

    def _chart(self) -> list[int]:
        """A match between people is charted at the ends of turns."""
        line, last = self.line, len(self.line.moves)
        ends = [
            step
            for before, step in pairwise(range(self.first, last))
            if line.rules.seats == 1 or line.mover(before) != line.mover(step)
        ]
        stride = len(ends) // self.reviewer.chart_points + 1
        return sorted({self.first, *ends[stride - 1 :: stride], last})

    def _chance(self, step: int) -> int:
        # One seed throughout, so that the line moves with the game and not with the dice.
        return round(100 * self.reviewer.winning_chance(self.line.view(step, None), 0))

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
        heat = found["running"]
        count = 1 if heat == FINAL else EFFORT_A_SLICE // HEATS[heat][1]
        some, rest = found["to_weigh"][:count], found["to_weigh"][count:]
        done = found["done"] + [moments.weigh(m, self.line, judge, heat) for m in some]
        if heat < FINAL and not rest:
            heat, rest, done = heat + 1, moments.entrants(done, heat + 1), []
        found = found | {"running": heat, "to_weigh": rest, "done": done}
        return found if rest or heat < FINAL else found | {"done": [], "moments": so_far(found)}


def so_far(found: Findings) -> list[Moment]:
    """Lists the moments that are known to be worth telling."""
    decided = found["done"] if found.get("running") == FINAL else []
    return found.get("moments", [m for m in decided if m["is_clear"] or m["kind"] == "turning"])


def turning_point(known: Outlook, rules: Rules[Any], last_won: Any) -> Moment | None:
    if known["won"] is None or known["lost"] is None:
        return None
    better = outlook.next_move(known, rules, last_won)
    return moments.suspect("turning", known["won"], rules.turn(last_won), str(better))


def percent_done(found: Findings) -> int:
    """The chart is taken to last as long as each heat."""
    stages = len(found["chances"]) / len(found["steps"])
    if "running" in found:
        done = len(found["done"])
        stages += found["running"] + done / max(done + len(found["to_weigh"]), 1)
    return 100 if "moments" in found else int(100 * stages / (1 + len(HEATS)))
