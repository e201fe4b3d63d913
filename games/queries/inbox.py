"""What a player has been told, and whether it still holds."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import F, Q, QuerySet

from accounts.models import User
from games.models import Match, Notice
from games.queries import history
from games.queries.access import seat_of
from games.queries.matches import seating
from games.queries.results import result_in_words

Kind = Notice.Kind


@dataclass(frozen=True)
class Line:
    notice: Notice
    text: str
    deadline: datetime | None = None


def current(user: User) -> QuerySet[Notice]:
    """Leaves out calls to turns that are over, and challenges that are closed."""
    turn_lasts = Q(match__status=Match.Status.PLAYING, created_at__gte=F("match__turn_began_at"))
    return user.notices.filter(
        ~Q(kind__in=Notice.CALLS) | turn_lasts,
        ~Q(kind=Kind.CHALLENGE) | Q(match__status=Match.Status.WAITING),
    )


def listed(user: User) -> QuerySet[Notice]:
    notices = current(user).select_related("match__invited").order_by("-created_at")
    return notices.prefetch_related(seating("match__seats"))


def unread_count(user: User) -> int:
    """Turns are not in it: the header counts them apart."""
    return current(user).filter(read=False).exclude(kind__in=Notice.CALLS).count()


def is_still_news(notice: Notice) -> bool:
    if not current(notice.user).filter(pk=notice.pk).exists():
        return False
    if notice.match and notice.kind in Notice.CALLS:
        # Only a move shows that somebody is there. An open tab doesn't.
        return not history.has_moved(notice.match, notice.match.seat_to_move.pk, since=notice.ply)
    return notice.kind == Kind.CHALLENGE or not notice.read


def line_for(notice: Notice) -> Line:
    match = notice.match
    if not match:
        return Line(notice, notice.text)
    seat = seat_of(match, notice.user)
    other = next((each.name for each in match.seating if each != seat), match.invited)
    if notice.kind == Kind.CHALLENGE:
        return Line(notice, f"{other} challenges you to {match.get_game_display()}")
    if notice.kind == Kind.TURN:
        return Line(notice, f"It's your turn against {other}", match.deadline)
    if notice.kind == Kind.REMINDER:
        return Line(notice, f"Your time against {other} is running out", match.deadline)
    result = result_in_words(match, seat)
    return Line(notice, f"Your match with {other}: {result}" if other else result)
