"""What an organiser does with a season. From then on it runs by itself, in `season_progress`."""

from collections.abc import Collection, Mapping

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from common.rates import Rate
from games import live
from games.clubs.actions import clubs, fixtures, season_progress
from games.clubs.actions.rounds import cut_off
from games.clubs.queries import seasons
from games.clubs.queries.clubs import available, members_of
from games.matches.actions import endings
from games.matches.actions.changes import Refused, changing, lock_users
from games.models import Club, Match, Notice, Season, SeasonPlayer
from games.models.match import USUAL_DAYS
from games.notifications.actions import notices
from games.rules import GAMES, Message

SEASONS = Rate("%d season", "%d seasons", 10, "day")  # for one club


@transaction.atomic
def start(
    club: Club,
    organiser: User,
    game: str,
    options: Mapping[str, str],
    days_a_turn: int = USUAL_DAYS,
    times_round: int = 1,
    rounds: int = 0,
    picked: Collection[User] = (),
) -> Season:
    """Starts it among those picked, or else all who are not sitting out.

    A game for one has `rounds`, and a game for two has none.
    """
    locked = lock_users(*User.objects.filter(memberships__club=club))
    club = clubs.lock_own(club, organiser)
    if seasons.under_way(club):
        raise Refused(
            Message("This club has a season under way. The next can start once it has ended.")
        )
    players = [user for user in available(members_of(club)) if user in (picked or locked)]
    if reason := seasons.why_not_among(len(players)):
        raise Refused(reason)
    number = max(seasons.seasons_of(club).values_list("number", flat=True), default=0) + 1
    if number > Season.MAX_A_CLUB:
        raise Refused(
            Message(
                "A club can have {count} season. Start a new club for more.",
                "A club can have {count} seasons. Start a new club for more.",
                count=Season.MAX_A_CLUB,
            )
        )
    SEASONS.spend(club.pk)

    season = club.seasons.create(
        number=number,
        game=game,
        rules_version=GAMES[game].version,
        options=GAMES[game].house_rules(options),
        days_a_turn=days_a_turn,
        times_round=times_round,
        rounds=rounds,
    )
    SeasonPlayer.objects.bulk_create(SeasonPlayer(season=season, user=user) for user in players)
    if not rounds:  # Otherwise its first round is the news.
        fixtures.draw_up(season, players)
        for user in players:
            if user != organiser:
                notices.tell_of_season(user, Notice.Kind.SEASON, season)
    season_progress.attend(season)
    return season


@transaction.atomic
def end_as_it_stands(season: Season, organiser: User) -> None:
    """Whoever leads is champion, and what is still being played counts for nobody."""
    season = _lock_to_end(season, organiser)
    if season.cut_short:
        return
    _check_under_way(season)
    _void(season.matches.filter(ended_at=None), Match.Void.CUT_SHORT)
    season.cut_short = True
    season.save(update_fields=["cut_short"])
    season_progress.attend(season)


@transaction.atomic
def call_off(season: Season, organiser: User) -> None:
    """It has no table and no champion. Matches that were played out stay in people's histories."""
    season = _lock_to_end(season, organiser)
    if season.called_off:
        return
    _check_under_way(season)
    unplayed = Q(ended_at=None) | Q(ending=Match.Ending.FORFEIT)
    _void(season.matches.filter(unplayed), Match.Void.CALLED_OFF)
    season.notices.all().delete()
    season.called_off, season.ended_at, season.due_at = True, timezone.now(), None
    season.save(update_fields=["called_off", "ended_at", "due_at"])
    for player in season.players.filter(user__memberships__club=season.club_id):
        if player.user != organiser:
            notices.tell_of_club(player.user, "season_called_off", season.club)
    live.announce_club(season.club_id)


def _lock_to_end(season: Season, organiser: User) -> Season:
    lock_users(*User.objects.filter(seasons__season=season))
    clubs.lock_own(season.club, organiser)
    cut_off(season)
    return season_progress.lock(season)


def _check_under_way(season: Season) -> None:
    if season.ended_at:
        raise Refused(Message("This season has ended already."))


def _void(matches: QuerySet[Match], because: str) -> None:
    ids = list(matches.values_list("pk", flat=True))
    for match_id in ids:
        with changing(match_id) as match:
            endings.void(match, because)
    Notice.objects.filter(match__in=ids).delete()  # One notice of the season says it all.
