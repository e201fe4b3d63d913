"""A board as it is sent: in reply to a request, or on a socket to whoever is waiting for it."""

import gzip
from collections.abc import Sequence

from django.template.loader import render_to_string

from games.matches.screens.board import Board, board_for
from games.matches.screens.missed import Frame
from games.models import Seat


def reply_with(board: Board) -> str:
    return render_to_string("games/board_reply.html", {"board": board})


def pushed_to(seat: Seat, frames: Sequence[Frame] = ()) -> bytes:
    """Draws what this player would get by asking, after any `frames` that lead up to it."""
    assert seat.user
    with seat.user.own_ways():
        markup = reply_with(board_for(seat.match, seat))
        if frames:
            markup += render_to_string("matches/board/turn.html", {"frames": frames})
    return gzip.compress(markup.encode(), compresslevel=3, mtime=0)
