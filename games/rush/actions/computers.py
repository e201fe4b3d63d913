"""The computer's seats, each of which moves in its own time."""

import zlib
from datetime import timedelta

from django.utils import timezone

from games.bots.catalogue import BOTS
from games.matches.actions.entries import Entries
from games.models import Seat
from games.rules import Move, View
from games.rules.view import Activity


def make_a_due_move(entries: Entries) -> None:
    """One move at a time, so that each is announced by itself."""
    now = timezone.now()
    due = [seat for seat in entries.match.seating if seat.acts_at and seat.acts_at <= now]
    for seat in sorted(due, key=lambda each: each.acts_at or now)[:1]:
        move, _ = _next_move(entries, seat)
        entries.play(entries.rules.made_by(move, seat.number))
        seat.acts_at = None


def pace(entries: Entries, table: View) -> None:
    """Gives a time to each that has something to do and no time yet, and none to the stuck."""
    for seat in (each for each in entries.match.seating if each.level):
        is_playing = table.sides[seat.number].activity is Activity.PLAYING
        if is_playing and seat.acts_at:
            continue
        seat.acts_at = timezone.now() + _next_move(entries, seat)[1] if is_playing else None
        seat.save(update_fields=["acts_at"])


def _next_move(entries: Entries, seat: Seat) -> tuple[Move, timedelta]:
    rules, computer = entries.rules, BOTS[entries.match.game].opponent
    assert computer
    made = rules.moves_made(entries.position, seat.number)
    seed = zlib.crc32(f"{seat.match_id} {seat.number} {made}".encode())
    view = rules.view(entries.position, seat.number)
    move = computer.choose_move(view, seat.level, seed)
    return move, timedelta(seconds=computer.pause_before(view, move, seat.level, seed))
