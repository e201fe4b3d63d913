"""A locked match begins once it is full, and everybody in it is ready."""

from datetime import timedelta

from django.utils import timezone

from games.matches.actions import play
from games.models import Match

COUNTDOWN = timedelta(seconds=3)  # Where all play at once, all must see their cards at once.


def begin_if_ready(match: Match) -> None:
    match.changed_at = timezone.now()
    if match.free_seats or not all(seat.is_ready for seat in match.seating):
        match.wake_at = None
    elif match.takes_turns:
        begin(match)
    else:
        match.wake_at = match.wake_at or timezone.now() + COUNTDOWN


def begin(match: Match) -> None:
    match.status, match.changed_at = Match.Status.PLAYING, timezone.now()
    play.move_on(match, starting=True)
