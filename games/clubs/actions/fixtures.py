"""Deals a round robin's matches, and settles those that can't be played."""

import secrets

from accounts import policy
from accounts.models import User
from games.clubs.queries.season_tables import RoundRobin
from games.clubs.scoring import next_to_deal, pairings
from games.matches.actions import endings, start
from games.matches.actions.changes import changing
from games.matches.actions.terms import Terms
from games.models import Fixture, Match, Season, SeasonPlayer, Seat

Undealt = Fixture.Undealt
_BY_WHO_IS_OUT = {
    (True, False): Undealt.FIRST_OUT,
    (False, True): Undealt.SECOND_OUT,
    (True, True): Undealt.BOTH_OUT,
}


def draw_up(season: Season, players: list[User]) -> None:
    order = secrets.SystemRandom().sample(players, len(players))  # Lots decide any odd start.
    Fixture.objects.bulk_create(
        Fixture(season=season, first=order[first], second=order[second])
        for first, second in pairings(len(order), season.times_round)
    )


def move_on(table: RoundRobin) -> None:
    _settle_without_a_match(table)
    _deal(table)


def matches_of(player: SeasonPlayer) -> list[str]:
    seats = Seat.objects.filter(user=player.user_id, result="", match__season=player.season_id)
    return list(seats.values_list("match", flat=True))


def forfeit_matches(player: SeasonPlayer) -> None:
    for match_id in matches_of(player):
        with changing(match_id) as match:
            seat = next(each for each in match.seating if each.user_id == player.user_id)
            endings.forfeit(match, seat, Match.Forfeit.OUT)


def _settle_without_a_match(table: RoundRobin) -> None:
    apart = policy.pairs_kept_apart([player.user for player in table.players.values()])
    for fixture in table.fixtures:
        if fixture.match_id or fixture.undealt not in ("", Undealt.BLOCK):
            continue
        first, second = (bool(table.players[user].out) for user in fixture.pair)
        if first or second:
            undealt: str = _BY_WHO_IS_OUT[first, second]
        elif table.season.cut_short:
            undealt = Undealt.CUT_SHORT
        else:
            undealt = Undealt.BLOCK if frozenset(fixture.pair) in apart else ""
        if undealt != fixture.undealt:
            fixture.undealt = undealt
            fixture.save(update_fields=["undealt"])


def _deal(table: RoundRobin) -> None:
    users = {user: player.user for user, player in table.players.items()}
    waiting = {each.pair: each for each in table.fixtures if not (each.match_id or each.undealt)}
    # A match with somebody on holiday would hold up one of their opponent's three.
    in_order = sorted(waiting, key=lambda pair: any(users[user].is_on_holiday for user in pair))
    terms = Terms.of_season(table.season)
    for pair in next_to_deal(in_order, [each.pair for each in table.fixtures if each.is_playing]):
        fixture = waiting[pair]
        fixture.match = start.between(users[pair[0]], users[pair[1]], terms)
        fixture.save(update_fields=["match"])
