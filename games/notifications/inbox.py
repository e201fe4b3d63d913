"""What a player has been told, and whether it still holds."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, F, Q, QuerySet

from accounts.models import User
from common.prepared import Blank, prepared
from games.matches.queries import history
from games.matches.queries.matches import seating
from games.models import Match, Notice, season
from games.notifications.wording import words_for
from games.words import say

Kind = Notice.Kind


@dataclass(frozen=True)
class Line:
    text: str
    url: str
    at: datetime
    is_new: bool
    match_id: str
    deadline: datetime | None
    game: str


def _still_holds() -> Q:
    """Leaves out calls to turns that are over, and challenges that are closed."""
    turn_lasts = Q(match__status=Match.Status.PLAYING, created_at__gte=F("match__turn_began_at"))
    return (
        (~Q(kind__in=Notice.CALLS) | turn_lasts)
        & (~Q(kind=Kind.CHALLENGE) | Q(match__status=Match.Status.WAITING))
        & (~Q(kind=Kind.JOINED) | Q(match__status=Match.Status.PLAYING))
    )


def current(user: User) -> QuerySet[Notice]:
    return user.notices.filter(_still_holds())


def listed(user: User) -> QuerySet[Notice]:
    notices = (
        current(user)
        .select_related("match__invited", "match__season", "event__host", "club", "season__club")
        .select_related("giver__user", "giver__match", "leaver__user")
        .order_by("-created_at", "-pk")
    )
    return notices.prefetch_related(seating("match__seats"), season.champions("season__players"))


def unread_count(user: User) -> int:
    """Turns are left out, as the header counts them apart."""
    return sum(_unread(user.pk))


@prepared
def _unread(user: Blank) -> QuerySet[Notice, int]:
    unread = Notice.objects.filter(_still_holds(), user=user, read=False)
    counted = unread.exclude(kind__in=Notice.CALLS).values("user").annotate(count=Count("pk"))
    return counted.values_list("count", flat=True)


def is_still_news(notice: Notice) -> bool:
    if not current(notice.user).filter(pk=notice.pk).exists():
        return False
    if notice.match and notice.kind in Notice.CALLS:
        # Only a move shows that somebody is there. An open tab doesn't.
        return not history.has_moved(notice.match, notice.match.seat_to_move.pk, since=notice.ply)
    return notice.kind == Kind.CHALLENGE or not notice.read


def line_for(notice: Notice) -> Line:
    """Words the notice in the active language, which must be its reader's."""
    match = notice.match
    played = notice.giver.match if notice.giver else match
    return Line(
        say(words_for(notice)),
        notice.get_absolute_url(),
        at=notice.created_at,
        is_new=not notice.read,
        match_id=played.pk if played else "",
        deadline=_deadline(notice, played) if played else None,
        game=say(played.get_game_display()) if played else "",
    )


def _deadline(notice: Notice, match: Match) -> datetime | None:
    """A gift of time shows the new deadline, for as long as that turn lasts."""
    began = match.turn_began_at
    is_a_gift = notice.kind == Kind.MORE_TIME and began and began <= notice.created_at
    return match.deadline if is_a_gift or notice.kind in Notice.CALLS else None
