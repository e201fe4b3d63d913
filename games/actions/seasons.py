"""What an organiser does with a season. From then on it runs by itself, in `fixtures`."""

import secrets
from collections.abc import Collection, Mapping

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.rates import Rate
from games import live
from games.actions import clubs, endings, fixtures, notices
from games.actions.changes import Refused, changing, lock_users
from games.models import Club, Fixture, Match, Notice, Season, SeasonPlayer
from games.models.match import USUAL_DAYS
from games.queries import seasons
from games.queries.clubs import available, members_of
from games.rules import GAMES, Message
from games.rules.seasons import pairings

SEASONS = Rate("seasons", 10, "day")  # for one club


@transaction.atomic
def start(
    club: Club,
    organiser: User,
    game: str,
    options: Mapping[str, str],
    days_a_turn: int = USUAL_DAYS,
    times_round: int = 1,
    picked: Collection[User] = (),
) -> Season:
    """Among those picked, or else all who are not sitting out."""
    locked = lock_users(*User.objects.filter(memberships__club=club))
    club = clubs.lock_own(club, organiser)
    if seasons.under_way(club):
        raise Refused(
            Message("This club has a season under way. The next can start once it has ended.")
        )
    players = [user for user in available(members_of(club)) if user in (picked or locked)]
    if reason := seasons.why_not_among(len(players)):
        raise Refused(reason)
    number = seasons.seasons_of(club).count() + 1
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
    )
    SeasonPlayer.objects.bulk_create(SeasonPlayer(season=season, user=user) for user in players)
    secrets.SystemRandom().shuffle(players)  # where starts can't be equal, lots decide
    Fixture.objects.bulk_create(
        Fixture(season=season, first=players[first], second=players[second])
        for first, second in pairings(len(players), times_round)
    )
    for user in players:
        if user != organiser:
            notices.tell_of_season(user, Notice.Kind.SEASON, season)
    fixtures.attend(season)
    return season


@transaction.atomic
def call_off(season: Season, organiser: User) -> None:
    """For one that was started wrongly, or too soon."""
    lock_users(*User.objects.filter(seasons__season=season))
    clubs.lock_own(season.club, organiser)
    season = fixtures.lock(season)
    if season.called_off:
        return
    if not seasons.may_be_called_off(season):
        raise Refused(
            Message("A match of this season has ended, so it can no longer be called off.")
        )
    for match_id in season.matches.values_list("pk", flat=True):
        with changing(match_id) as match:
            endings.void(match, Match.Void.CALLED_OFF)
    Notice.objects.filter(match__season=season).delete()  # one notice each says it all
    season.notices.all().delete()
    season.called_off, season.ended_at, season.due_at = True, timezone.now(), None
    season.save(update_fields=["called_off", "ended_at", "due_at"])
    for player in season.players.filter(out="").exclude(user=organiser).select_related("user"):
        notices.tell_of_club(player.user, "season_called_off", season.club)
    live.announce_club(season.club_id)
