"""What a player has been told, and whether it still holds."""

from dataclasses import dataclass
from datetime import datetime

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Count, F, Q, QuerySet

from accounts.models import User
from common import dates
from common.prepared import Blank, prepared
from games.models import Event, Match, Notice, Season
from games.queries import events, history, news, seasons
from games.queries.access import seat_of
from games.queries.clocks import pace_as_a_sentence
from games.queries.matches import seating
from games.queries.results import about_the_rating, result_in_full
from games.rules import Message
from games.rules.messages import wording
from games.words import all_of, in_turn, say

Kind = Notice.Kind
_OF_A_SEASON: dict[str, str] = {
    Kind.SEASON: wording("{season} has begun, at {game}. Your matches are on your home page."),
    Kind.OUT: wording("{season}: you missed two matches running, and so are out of it."),
    Kind.REOPENED: wording(
        "{season} is open again: a moderator voided a match, which is played afresh."
    ),
}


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
    """In the language that is active, which must be its reader's."""
    match = notice.match
    played = notice.giver.match if notice.giver else match
    return Line(
        say(_about_match(notice, match) if match else _news(notice)),
        notice.get_absolute_url(),
        at=notice.created_at,
        is_new=not notice.read,
        match_id=played.pk if played else "",
        deadline=_deadline(notice, played) if played else None,
        game=say(played.get_game_display()) if played else "",
    )


def more_about(notice: Notice) -> str:
    """Says what a mail adds to the line, as its reader can't see the page behind it."""
    if notice.event and notice.kind == Kind.RACE:
        closes = dates.moment(notice.event.closes_at)
        return say(Message("It closes {time}, or when everyone has finished.", time=closes))
    if not (match := notice.match):
        return ""
    if notice.kind == Kind.CHALLENGE:
        rated = match.rated and Message("It is rated.")
        return in_turn(rated, pace_as_a_sentence(match.days_a_turn))
    seat = seat_of(match, notice.user)
    return say(about_the_rating(seat)) if seat and match.rated and match.is_over else ""


def _deadline(notice: Notice, match: Match) -> datetime | None:
    """A gift of time shows the new deadline, for as long as that turn lasts."""
    began = match.turn_began_at
    is_a_gift = notice.kind == Kind.MORE_TIME and began and began <= notice.created_at
    return match.deadline if is_a_gift or notice.kind in Notice.CALLS else None


def _about_match(notice: Notice, match: Match) -> str:
    seat = seat_of(match, notice.user)
    other = next((each.name for each in match.seating if each != seat), str(match.invited or ""))
    if notice.kind == Kind.CHALLENGE:
        return Message(
            "{player} challenges you to {game}", player=other, game=match.get_game_display()
        )
    if notice.kind == Kind.TURN:
        return Message("It's your turn against {player}", player=other)
    if notice.kind == Kind.REMINDER:
        return Message("Your time against {player} is running out", player=other)
    if notice.kind == Kind.JOINED:
        return Message("{player} has joined your match, and plays first", player=other)
    result = result_in_full(match, seat)
    if not other:
        return result
    return Message("Your match with {player}: {result}", player=other, result=result)


def _news(notice: Notice) -> str:
    if notice.giver and notice.kind == Kind.CHAT:
        return Message("{player} has written to you", player=notice.giver.name)
    if notice.giver:
        return Message("{player} has given you a day more", player=notice.giver.name)
    if notice.event and notice.event.season_id:
        return _about_round(notice, notice.event)
    if notice.event and notice.kind == Kind.RACE:
        return Message(
            "You are invited to a race at {game}, by {player}",
            game=notice.event.rules.name,
            player=str(notice.event.host),
        )
    if notice.event:
        closed = Message("{player}'s race has closed.", player=str(notice.event.host))
        return in_turn(closed, _how_it_ended(notice.event, notice.user))
    if notice.season:
        return _about_season(notice, notice.season)
    facts = notice.facts | ({"club": str(notice.club)} if notice.club else {})
    return news.words_for(notice.topic, facts) if notice.topic in news.WORDINGS else notice.text


def _about_round(notice: Notice, race: Event) -> str:
    if notice.kind == Kind.RACE:
        return Message(
            "Round {number} of your club's season of {game} is open",
            number=race.round,
            game=race.rules.name,
        )
    closed = Message("Round {number} of your club's season has closed.", number=race.round)
    return in_turn(closed, _how_it_ended(race, notice.user))


def _about_season(notice: Notice, season: Season) -> str:
    # Leaving a club deletes its notices, so only a member has one that leads to the season.
    title = seasons.title_of(season, for_a_member=notice.link == season.get_absolute_url())
    if notice.kind == Kind.CHAMPION:
        result = seasons.who_won(season, notice.user)
        return Message("{season} has ended. {result}", season=title, result=result)
    if notice.leaver and notice.leaver.user_id != notice.user_id:
        return Message(
            "{season}: {news}", season=title, news=seasons.about_going(notice.leaver, season)
        )
    return Message(_OF_A_SEASON[notice.kind], season=title, game=season.rules.name)


def _how_it_ended(race: Event, user: User) -> str:
    places = {row.entrant.user: row.place for row in events.standings(race, None) if row.place}
    winners = [str(each) for each, place in places.items() if place == 1 and each != user]
    own = places.get(user)
    names = all_of(winners)
    if own == 1 and winners:
        return Message("You share first place with {players}.", players=names)
    if own == 1:
        return Message("You won!")
    if not winners:
        return Message("Nobody played.")
    if len(winners) == 1:
        won = Message("{player} won.", player=names)
    else:
        won = Message("{players} share first place.", players=names)
    # Translators: The place is an ordinal number, such as 3rd.
    return in_turn(won, own and Message("You came {place}.", place=ordinal(own)))
