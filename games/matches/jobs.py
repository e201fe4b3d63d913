"""Plays the computer's turn, and sends it to a player who is at the table."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from common.due_work import put_off_if_it_fails, take
from common.prepared import Blank, prepared
from games import live
from games.matches.actions import computer
from games.matches.screens.missed import frames_of
from games.matches.screens.replies import pushed_to
from games.models import Match

LEASE, FIRST_RETRY = timedelta(seconds=15), timedelta(seconds=1)


@prepared
def _longest_waiting(now: Blank) -> QuerySet[Match]:
    due = Match.objects.filter(kind=Match.Kind.COMPUTER, turn__isnull=False, due_at__lte=now)
    return due.order_by("due_at")[:1]


def play_for_the_computer() -> bool:
    """One turn. Returns whether there was one to play."""
    for due in _longest_waiting(timezone.now()):
        if take(due, LEASE):
            with put_off_if_it_fails(due, FIRST_RETRY):
                _play_and_show(due)
        return True
    return False


def _play_and_show(due: Match) -> None:
    with live.with_boards() as boards:
        if not (turn := computer.take_turn(due)):
            return
        for seat in turn.match.seating:
            if seat.user_id and seat.is_here:
                # The board itself shows the last move.
                boards[seat.user_id] = pushed_to(
                    seat, frames_of(seat, turn.before, turn.entries[:-1])
                )
