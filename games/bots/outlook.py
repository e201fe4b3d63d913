"""The last position of a game from which the solver finds a win, and the way from there."""

import json
from hashlib import blake2b
from typing import Any, NotRequired, TypedDict

from games.bots.catalogue import Solver
from games.bots.line import Line
from games.rules import Move, Rules


class Outlook(TypedDict):
    step: int  # the position asked about
    won: int | None  # the latest from which a win was found
    lost: int | None  # the earliest after that from which none was
    proved: NotRequired[int]  # the earliest from which there is certainly none
    way: NotRequired[dict[str, str]]  # for each position of that win, its move


def unknown(step: int) -> Outlook:
    return {"step": step, "won": None, "lost": None}


def narrow(outlook: Outlook, line: Line, solver: Solver, first: int) -> Outlook:
    """Makes one search: of the position asked about, then of the `first`, then halfway between."""
    asked, won, lost = outlook["step"], outlook["won"], outlook["lost"]
    if lost is None or won is None:
        step, budget = asked if lost is None else first, solver.thorough
    else:
        step, budget = (won + lost) // 2, solver.quick
    state = line.states[step]
    win, is_lost = solver.solve(state, budget)
    if is_lost:
        return outlook | {"lost": step, "proved": step}
    if win is None:
        return outlook | {"lost": step}
    onward = Line(line.rules, state, tuple(win))
    way = {_key(line.rules, s): str(move) for s, move in zip(onward.states, win, strict=False)}
    # The game may itself have gone that way for a while, past where a search gave up.
    won = max(
        n for n in range(step, asked + 1) if n == step or _key(line.rules, line.states[n]) in way
    )
    if lost is not None and lost <= won:
        lost = asked if won < asked else None
    return outlook | {"won": won, "lost": lost, "way": way}


def is_settled(outlook: Outlook, first: int) -> bool:
    won, lost = outlook["won"], outlook["lost"]
    return lost == first if won is None else lost in (None, won + 1)


def next_move(outlook: Outlook, rules: Rules[Any], state: Any) -> Move | None:
    """Gives the next move if this position lies on the way, however it was reached."""
    move = outlook.get("way", {}).get(_key(rules, state))
    return rules.parse_move(move) if move else None


def _key(rules: Rules[Any], state: Any) -> str:
    return blake2b(json.dumps(rules.dump(state)).encode(), digest_size=6).hexdigest()
