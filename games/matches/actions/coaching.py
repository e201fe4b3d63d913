"""Hints, and the coach who gives them in a match."""

from collections.abc import Collection

from django.core.exceptions import PermissionDenied

from accounts.models import User
from common.rates import Rate
from games.bots.catalogue import BOTS
from games.matches.actions.changes import Refused, changing, own_seat, playing_seat, seat_to_move
from games.matches.queries import access
from games.models import Match, Seat
from games.rules import Message, Move, View
from games.words import say

HINTS = Rate("%d hint", "%d hints", 400, "minute")  # at 5 ms each, a thirtieth of a core


def ask_for_hint(match_id: str, user: User, ply: int | None) -> Match:
    """The board shows the hint for as long as the position lasts."""
    HINTS.spend(user.pk)
    with changing(match_id) as match:
        if reason := access.why_no_hints(own_seat(match, user)):
            raise PermissionDenied(say(reason))
        advise(seat_to_move(match, user, ply))
    return match


def set_coach(match_id: str, user: User, seat_numbers: Collection[str]) -> Match:
    with changing(match_id) as match:
        playing_seat(match, user)
        if not access.may_have_coach(match):
            raise Refused(Message("Only a casual match can have a coach."))
        for seat in match.seating:
            if seat.user_id == user.pk:
                seat.coached = str(seat.number) in seat_numbers
                seat.save(update_fields=["coached"])
    return match


def speaks_up(seat: Seat, view: View, move: Move) -> bool:
    """Says whether the coach holds this move back because it misses a play. They do so once."""
    missed_play = BOTS[seat.match.game].missed_play
    if view.points_out_plays or seat.advised_at == seat.match.ply or move not in view.offers:
        return False
    if missed_play and move.verb and missed_play(view, move):
        advise(seat)
        return True
    return False


def advise(seat: Seat) -> None:
    seat.match.hinted = True
    seat.advised_at, seat.coached = seat.match.ply, not seat.match.is_solo
    seat.save(update_fields=["advised_at", "coached"])
