"""What a player has been told, and whether it still holds."""

from dataclasses import dataclass
from datetime import datetime

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Count, F, Q, QuerySet

from accounts.models import User
from games.models import Event, Match, Notice, Season
from games.models.prepared import Blank, prepared
from games.queries import events, history, news, seasons
from games.queries.access import seat_of
from games.queries.matches import seating
from games.queries.results import result_in_full
from games.rules import Message

Kind = Notice.Kind
_OF_A_SEASON: dict[str, str] = {
    Kind.SEASON: "{season} has begun, at {game}. Your matches are on your home page.",
    Kind.OUT: "{season}: you forfeited two matches running, and so forfeit the rest.",
    Kind.REOPENED: "{season} is open again: a moderator voided a match, which is played afresh.",
}


@dataclass(frozen=True)
class Line:
    text: str
    url: str
    at: datetime
    is_new: bool
    match_id: str
    deadline: datetime | None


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
        .select_related("match__invited", "event__host", "giver__user", "club", "season__club")
        .order_by("-created_at")
    )
    return notices.prefetch_related(seating("match__seats"), seasons.champions("season__players"))


def unread_count(user: User) -> int:
    """Turns are not in it: the header counts them apart."""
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
    match = notice.match
    return Line(
        _about_match(notice, match) if match else _news(notice),
        notice.get_absolute_url(),
        at=notice.created_at,
        is_new=not notice.read,
        match_id=notice.match_id or (notice.giver.match_id if notice.giver else ""),
        deadline=match.deadline if match and notice.kind in Notice.CALLS else None,
    )


def _about_match(notice: Notice, match: Match) -> str:
    seat = seat_of(match, notice.user)
    other = next((each.name for each in match.seating if each != seat), match.invited)
    if notice.kind == Kind.CHALLENGE:
        return f"{other} challenges you to {match.get_game_display()}"
    if notice.kind == Kind.TURN:
        return f"It's your turn against {other}"
    if notice.kind == Kind.REMINDER:
        return f"Your time against {other} is running out"
    if notice.kind == Kind.JOINED:
        return f"{other} has joined your match, and plays first"
    result = result_in_full(match, seat)
    return f"Your match with {other}: {result}" if other else result


def _news(notice: Notice) -> str:
    if notice.giver and notice.kind == Kind.CHAT:
        return f"{notice.giver.name} has written to you"
    if notice.giver:
        return f"{notice.giver.name} has given you a day more"
    if notice.event and notice.kind == Kind.RACE:
        return f"You are invited to a race at {notice.event.rules.name}, by {notice.event.host}"
    if notice.event:
        return f"{notice.event} has closed. {_how_it_ended(notice.event, notice.user)}"
    if notice.season:
        return _about_season(notice, notice.season)
    facts = notice.facts | ({"club": str(notice.club)} if notice.club else {})
    return news.words_for(notice.topic, facts) if notice.topic else notice.text


def _about_season(notice: Notice, season: Season) -> str:
    if notice.kind == Kind.CHAMPION:
        result = seasons.who_won(season, notice.user)
        return Message("{season} has ended. {result}", season=str(season), result=result)
    return Message(_OF_A_SEASON[notice.kind], season=str(season), game=season.rules.name)


def _how_it_ended(race: Event, user: User) -> str:
    places = {row.entrant.user: row.place for row in events.standings(race, None) if row.place}
    winners = [str(each) for each, place in places.items() if place == 1 and each != user]
    own = places.get(user)
    if own == 1:
        return f"You share first place with {', '.join(winners)}." if winners else "You won!"
    if not winners:
        return "Nobody played."
    won = f"{winners[0]} won." if len(winners) == 1 else f"{', '.join(winners)} share first place."
    return f"{won} You came {ordinal(own)}." if own else won
