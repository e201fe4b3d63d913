"""Plays the computer's turn, and sends it to a player who is at the table."""

from games import live
from games.actions import computer
from games.models import Match
from games.screens.missed import frames_of
from games.screens.replies import pushed_to


def play_and_show(due: Match) -> None:
    with live.with_boards() as boards:
        if not (turn := computer.take_turn(due)):
            return
        for seat in turn.match.seating:
            if seat.user_id and seat.is_here:
                # The board itself shows the last move.
                boards[seat.user_id] = pushed_to(
                    seat, frames_of(seat, turn.before, turn.entries[:-1])
                )
