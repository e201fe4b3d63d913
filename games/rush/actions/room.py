"""What is done in the waiting room. The core seats those who come, and counts down."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from accounts.models import User
from games.bots.catalogue import BOTS
from games.matches.actions import endings
from games.matches.actions.beginning import begin_if_ready
from games.matches.actions.changes import Refused, changing, own_seat
from games.matches.actions.terms import Deal
from games.models import Match, Seat
from games.models.match import ROOM_LASTS
from games.rules import Message
from games.rules.moves import tidy
from games.words import one_of, say


def set_ready(match_id: str, user: User, *, is_ready: bool = True) -> Match:
    with changing(match_id) as match:
        seat = own_seat(match, user)
        if not (is_ready and match.is_playing):  # A second tap may come late.
            _check_waiting(match)
            _mark(seat, is_ready=is_ready)
            begin_if_ready(match)
    return match


def add_computer(match_id: str, host: User, level: str, free: int | None = None) -> Match:
    """`free` is how many free seats the host saw, so that a second tap seats no second one."""
    with _arranging(match_id, host) as match:
        computer = BOTS[match.game].opponent
        assert computer
        levels = [choice.value for choice in computer.levels]
        if (level := tidy(level) or levels[0]) not in levels:
            raise Refused(Message("The computer's level is {levels}.", levels=one_of(levels)))
        if not match.free_seats:
            raise Refused(Message("Every seat at this table is taken."))
        if free in (None, len(match.free_seats)):
            seat = match.seats.create(number=match.free_seats[0], level=level)
            match.seat(sorted([*match.seating, seat], key=lambda each: each.number))
    return match


def unseat(match_id: str, host: User, seat_id: int | None) -> Match:
    """A seat is named by its id, so that a second tap can't turn out whoever has come since."""
    with _arranging(match_id, host) as match:
        for seat in (each for each in match.seating[1:] if each.pk == seat_id):
            endings.stop_waiting(seat)
    return match


def set_seats(match_id: str, host: User, count: int | None) -> Match:
    with _arranging(match_id, host) as match:
        _deal_for(match, count or 0)
    return match


def start_with_those_who_came(match_id: str, host: User) -> Match:
    with _arranging(match_id, host) as match:
        _deal_for(match, len(match.seating))
        _mark(match.seating[0], is_ready=True)
    return match


def keep_open(match: Match) -> None:
    """Somebody has come back to the room."""
    now = timezone.now()
    idle = Match.objects.filter(pk=match.pk, status=Match.Status.WAITING, wake_at=None)
    idle.filter(due_at__gt=now).update(changed_at=now, due_at=now + ROOM_LASTS)


@contextmanager
def _arranging(match_id: str, host: User) -> Iterator[Match]:
    with changing(match_id) as match:
        if own_seat(match, host) != match.seating[0]:
            raise PermissionDenied(say(Message("Only the host can arrange the seats.")))
        _check_waiting(match)
        if not match.is_between_people:
            raise Refused(Message("This match has begun already."))
        yield match
        begin_if_ready(match)


def _check_waiting(match: Match) -> None:
    if match.has_begun:
        raise Refused(Message("This match has begun already."))
    if match.takes_turns or not match.is_waiting:
        raise Refused(Message("This match has no waiting room."))


def _mark(seat: Seat, *, is_ready: bool) -> None:
    seat.is_ready = is_ready
    seat.save(update_fields=["is_ready"])


def _deal_for(match: Match, count: int) -> None:
    """Each player has a pack, so another number of them takes a new deal."""
    if count < len(match.seating):
        raise Refused(Message("More people than that are here already."))
    try:
        options = match.rules.house_rules(match.options | {"seats": str(count)})
    except ValueError:
        raise Refused(Message("It takes two to four players.")) from None
    if options != match.options:
        for name, value in Deal.shuffled(match.game, options).stored(match.rules, options).items():
            setattr(match, name, value)
        for number, seat in enumerate(match.seating):
            seat.number = number
            seat.save(update_fields=["number"])
