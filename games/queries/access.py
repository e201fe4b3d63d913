"""Who may see and do what."""

from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from accounts.models import User
from games.models import Match, Seat

Visitor = User | AnonymousUser


def seat_of(match: Match, user: Visitor) -> Seat | None:
    """The user's seat. With both seats, on one device, the one whose turn it is."""
    seats = [seat for seat in match.seating if user.pk and seat.user_id == user.pk]
    return max(seats, key=lambda seat: seat.number == match.turn, default=None)


def may_watch(match: Match, user: Visitor) -> bool:
    if seat_of(match, user):
        return True
    dealt = match.is_playing or match.is_over
    return dealt and (match.public or user.has_perm("games.view_match"))


def may_follow(user: Visitor, group: str) -> bool:
    kind, _, key = group.partition(".")
    if kind == "match" and key.isalnum():
        match = Match.objects.filter(pk=key).first()
        return bool(match and may_watch(match, user))
    return group == "lobby"


def deal_is_revealed(match: Match) -> bool:
    """A restarted deal stays secret for as long as its next attempt lasts."""
    in_play = Match.objects.filter(fingerprint=match.fingerprint, ended_at=None)
    return match.is_over and not in_play.exists()


def why_not_joinable(match: Match, user: Visitor) -> str:
    """Why this visitor can't accept the invitation; empty if they can, once signed in."""
    if match.is_playing or match.is_over:
        return "Someone has already accepted this invitation."
    if match.ending == Match.Ending.EXPIRED or match.expires_at <= timezone.now():
        return "This invitation has expired."
    if not match.is_waiting:
        return f"This invitation was {match.ending}."
    if match.invited_id and user.pk and match.invited_id != user.pk:
        return "This challenge is for another player."
    return ""


def is_shut_out(user: Visitor) -> bool:
    return user.is_authenticated and not user.is_active
