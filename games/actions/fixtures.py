"""Takes a season from its first deal to its champion."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games import live
from games.actions import endings, notices, start
from games.actions.changes import changing, lock_matches, lock_users, wake_seasons
from games.actions.terms import Terms
from games.models import Fixture, Match, Notice, Season, SeasonPlayer, Seat
from games.queries import seasons
from games.rules.seasons import next_to_deal

Out, Undealt = SeasonPlayer.Out, Fixture.Undealt

_BY_WHO_IS_OUT = {
    (False, False): "",
    (True, False): Undealt.FIRST_OUT,
    (False, True): Undealt.SECOND_OUT,
    (True, True): Undealt.BOTH_OUT,
}


@transaction.atomic
def attend(due: Season) -> None:
    """Works everything out afresh, under lock, so it is safe to run twice or to cut off."""
    season = lock(due)
    if not season.called_off:
        members = set(season.club.members.values_list("user", flat=True))
        _put_out_whoever_has_gone(season, members)
        season.fixtures.filter(match__ending=Match.Ending.VOID).update(match=None, was_voided=True)
        table = seasons.table_of(season)
        _settle_without_a_match(table, members)
        _deal(season, table)
        is_complete = all(fixture.is_settled for fixture in table.fixtures)
        if is_complete:
            _crown(season, table)
        elif season.ended_at:
            _open_again(season)
    season.due_at, season.failures = None, 0
    season.save(update_fields=["ended_at", "due_at", "failures"])
    live.announce_club(season.club_id)


def lock(season: Season) -> Season:
    """With its players and the matches under way, so that nothing about it can change."""
    lock_users(*User.objects.filter(seasons__season=season))
    lock_matches(season.matches.filter(ended_at=None).values_list("pk", flat=True))
    return Season.objects.select_for_update(no_key=True).get(pk=season.pk)


def put_out(players: QuerySet[SeasonPlayer], why: str) -> None:
    """They forfeit the rest of these seasons, if those are under way. Their users are locked."""
    going = list(players.filter(season__ended_at=None))
    lock_matches(match_id for player in going for match_id in _matches_of(player))
    wake_seasons(Season.objects.filter(players__in=going))
    for player in going:
        _put_out(player, why)


def _matches_of(player: SeasonPlayer) -> list[str]:
    seats = Seat.objects.filter(user=player.user_id, result="", match__season=player.season_id)
    return list(seats.values_list("match", flat=True))


def _put_out(player: SeasonPlayer, why: str) -> None:
    player.out = player.out or why
    player.save(update_fields=["out"])
    for match_id in _matches_of(player):
        with changing(match_id) as match:
            seat = next(each for each in match.seating if each.user_id == player.user_id)
            endings.end(match, Match.Ending.FORFEIT, 1 - seat.number, by=seat)


def _put_out_whoever_has_gone(season: Season, members: set[int]) -> None:
    """A season that a void opens again may also have lost players since it ended."""
    table, absent = seasons.table_of(season), seasons.absentees(season)
    with_more_to_play = {
        user for each in table.fixtures if not each.is_settled for user in each.pair
    }
    for user, player in table.players.items():
        if player.out or user not in with_more_to_play:
            continue
        if user not in members:
            _put_out(player, Out.LEFT)
        elif player.user.is_suspended:
            _put_out(player, Out.SUSPENDED)
        elif user in absent:
            _put_out(player, Out.NO_SHOWS)
            notices.tell_of_season(player.user, Notice.Kind.OUT, season)


def _settle_without_a_match(table: seasons.Table, members: set[int]) -> None:
    """A voided match is played again even by somebody who is out, if they still can play."""
    out = {user for user, player in table.players.items() if player.out}
    gone = {user for user in out if user not in members or table.players[user].user.is_suspended}
    apart = seasons.kept_apart(list(table.players))
    for fixture in table.fixtures:
        first, second = (user in (gone if fixture.was_voided else out) for user in fixture.pair)
        may_yet_be_played = fixture.undealt == Undealt.BLOCK and not (first or second)
        if fixture.match_id or (fixture.undealt and not may_yet_be_played):
            continue
        is_blocked = frozenset(fixture.pair) in apart
        undealt = Undealt.BLOCK if is_blocked else _BY_WHO_IS_OUT[first, second]
        if undealt != fixture.undealt:
            fixture.undealt = undealt
            fixture.save(update_fields=["undealt"])


def _deal(season: Season, table: seasons.Table) -> None:
    users = {user: player.user for user, player in table.players.items()}
    waiting = {each.pair: each for each in table.fixtures if not (each.match_id or each.undealt)}
    # A match with somebody on holiday would hold up one of their opponent's three.
    in_order = sorted(waiting, key=lambda pair: any(users[user].is_on_holiday for user in pair))
    for pair in next_to_deal(in_order, [each.pair for each in table.fixtures if each.is_playing]):
        fixture = waiting[pair]
        fixture.match = start.between(users[pair[0]], users[pair[1]], Terms.of_season(season))
        fixture.save(update_fields=["match"])


def _crown(season: Season, table: seasons.Table) -> None:
    """Also after a void that could not be played again, which may change the champion."""
    before = {user for user, player in table.players.items() if player.is_champion}
    for row in table.standings:
        player = table.players[row.player]
        player.place, player.is_champion = row.place, row.place == 1 and row.points > 0
    SeasonPlayer.objects.bulk_update(table.players.values(), ["place", "is_champion"])
    after = {user for user, player in table.players.items() if player.is_champion}
    if not season.ended_at or before != after:
        season.ended_at = season.ended_at or timezone.now()
        _tell_everyone(season, Notice.Kind.CHAMPION)


def _open_again(season: Season) -> None:
    season.ended_at = None
    season.players.update(place=None, is_champion=False)
    _tell_everyone(season, Notice.Kind.REOPENED)


def _tell_everyone(season: Season, kind: str) -> None:
    """A champion who has left the club is told too, and sent to their trophy."""
    season.notices.exclude(kind=Notice.Kind.OUT).delete()
    members = [member.user for member in season.club.members.select_related("user")]
    for user in members:
        notices.tell_of_season(user, kind, season)
    for user in (player.user for player in season.champions if player.user not in members):
        notices.send(Notice(user=user, kind=kind, season=season, link=user.get_absolute_url()))
