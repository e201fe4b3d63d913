"""The computer's turn. It is played all at once, and the page shows it a move at a time."""

from dataclasses import dataclass
from typing import Any

from games import child
from games.bots.catalogue import BOTS
from games.bots.turns import whole_turn
from games.matches.actions import play
from games.matches.actions.changes import changing
from games.matches.actions.entries import Entries
from games.models import Match, PlayedMove


@dataclass(frozen=True)
class Turn:
    match: Match
    before: Any  # the position
    entries: list[PlayedMove]


def take_turn(due: Match) -> Turn | None:
    seat, opponent, moves = due.seat_to_move, BOTS[due.game].opponent, []
    if opponent and seat.level and due.is_playing:
        # Thought about before the match is locked.
        asked = opponent.choose_move, seat.level, due.rules, due.position, due.ply
        moves = child.run(child.QUICK, whole_turn, *asked)
    with changing(due.pk) as match:
        if not (moves and match.is_playing and match.ply == due.ply):
            return None
        entries = Entries(match)
        turn = Turn(match, entries.start, entries.added)
        for move in moves:
            entries.play(move)
        play.play_automatic(entries)
        play.settle(entries)
    return turn
