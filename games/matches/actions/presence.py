"""Who has their table open and in view."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from common.prepared import Blank, prepared
from games import live
from games.matches import signals
from games.matches.actions.changes import own_seat
from games.matches.queries.access import Visitor
from games.models import Match, Seat

# An open table reports in every 25 seconds, so a longer silence means that the player has left.
PRESENCE = timedelta(seconds=45)
# A socket also says when it closes, so its word is good for longer, and needs writing seldom.
ON_A_SOCKET = timedelta(minutes=4)
NEXT_REPORT = timedelta(seconds=30)
TIME_TO_RETURN = timedelta(seconds=10)  # as from a reload


class Look(NamedTuple):
    """Enough for a page to tell whether its board is out of date."""

    revision: int
    has_company: bool


def count_playing_time(match: Match, *, here: bool) -> None:
    if match.is_solo and match.is_playing:
        now = timezone.now()
        since = now - min(match.clock_read_at or now, now)  # the system clock can go back
        match.playing_time += min(since, PRESENCE)
        match.clock_read_at = now if here else None


@transaction.atomic
def report_presence(
    match_id: str, user: User, *, here: bool, seen_ply: int, lasts: timedelta = PRESENCE
) -> None:
    """A table says whether it is open and in view, and how far its player has seen."""
    match = Match.locked(match_id)
    seat = own_seat(match, user)
    match.seats.filter(user=user).update(
        here_until=timezone.now() + lasts if here else None,
        seen_ply=min(max(seat.seen_ply, seen_ply), match.ply),
    )
    if match.is_solo:
        count_playing_time(match, here=here)
        match.save(update_fields=["playing_time", "clock_read_at"])
    elif here != seat.is_here:
        live.announce_to_players(match, "presence")
    if not here:
        _wake_by(match, timezone.now() + TIME_TO_RETURN)
    elif seen_ply == match.ply or not match.is_over:
        signals.looked_at.send(Match, user=user, match=match)


@prepared
def _at_the_table(match_id: Blank) -> QuerySet[Seat, Any]:
    of_the_match = ("match__revision", "match__ply", "match__kind", "match__status")
    seats = Seat.objects.filter(match=match_id).order_by()
    return seats.values_list("pk", "user", "here_until", "seen_ply", *of_the_match, named=True)


def keep_in_touch(match_id: str, user: Visitor, seen_ply: int, *, may_watch: bool) -> Look | None:
    """Takes a table's report from its socket. While nothing happens, that is one small read."""
    now, seats = timezone.now(), _at_the_table(match_id)
    own = next((seat for seat in seats if user.pk and seat.user == user.pk), None)
    if not (own and isinstance(user, User)):
        return Look(seats[0].match__revision, False) if seats and may_watch else None
    is_timed = own.match__kind == Match.Kind.SOLO and own.match__status == Match.Status.PLAYING
    if is_timed or not own.here_until or own.here_until < now:
        report_presence(match_id, user, here=True, seen_ply=seen_ply, lasts=ON_A_SOCKET)
    elif own.here_until < now + PRESENCE or own.seen_ply < seen_ply <= own.match__ply:
        seen = max(own.seen_ply, min(seen_ply, own.match__ply))
        still_here = Seat.objects.filter(pk=own.pk, here_until__isnull=False)
        still_here.update(here_until=now + ON_A_SOCKET, seen_ply=seen)
    others = (seat.here_until for seat in seats if seat.user != user.pk)
    return Look(own.match__revision, any(until and until > now for until in others))


def lose_touch(match_id: str, user: User) -> None:
    """The table's socket has closed. A table that is still there will report again in time."""
    until = timezone.now() + NEXT_REPORT
    seats = Seat.objects.filter(match=match_id, user=user, here_until__gt=until)
    if seats.exists():  # not if the page said goodbye, as most do
        with transaction.atomic():
            for match in Match.objects.select_for_update(no_key=True).filter(pk=match_id):
                _wake_by(match, until)
            seats.update(here_until=until)


def _wake_by(match: Match, time: datetime) -> None:
    """A dead turn that was waiting for both to be at the table needn't wait any longer."""
    if match.is_between_people and match.takes_turns and match.wake_at and match.wake_at > time:
        match.wake_at = time
        match.due_at = match.next_due()
        match.save(update_fields=["wake_at", "due_at"])
