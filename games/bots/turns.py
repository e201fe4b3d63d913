"""A computer player's whole turn."""

from collections.abc import Callable
from typing import Any

from games.rules import Move, Rules, View

LONGEST = 200  # moves at a time


def whole_turn(
    choose_move: Callable[[View, str, int], Move],
    level: str,
    rules: Rules[Any],
    state: Any,
    ply: int,
) -> list[Move]:
    """Each move is chosen from the view alone, as it is when that move is due."""
    seat, moves = rules.turn(state), list[Move]()
    while rules.turn(state) == seat and not rules.outcome(state) and len(moves) < LONGEST:
        moves.append(choose_move(rules.view(state, seat), level, ply + len(moves)))
        state = rules.apply(state, moves[-1])
        if rules.automatic_move(state, (), False):  # which is not the player's to choose
            break
    return moves
