"""The computer's turn: one move each time it comes due, so that they are seen one by one."""

from games import child
from games.actions import play
from games.actions.changes import changing
from games.actions.entries import Entries
from games.bots.catalogue import BOTS
from games.models import Match


def take_turn(due: Match) -> None:
    seat, opponent, move = due.seat_to_move, BOTS[due.game].opponent, None
    if opponent and seat.level and due.is_playing:
        # Thought about before the match is locked, and from the view alone.
        view = due.rules.view(due.position, seat.number)
        move = child.run(child.QUICK, opponent.choose_move, view, seat.level, due.ply)
    with changing(due.pk) as match:
        if move and match.is_playing and match.ply == due.ply:
            entries = Entries(match)
            entries.play(move)
            play.play_automatic(entries)
            play.settle(entries)
