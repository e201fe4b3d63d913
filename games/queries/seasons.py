"""A season's table, and its champions."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, QuerySet

from accounts.models import Block, User
from games.models import Club, Fixture, Match, Member, Season, SeasonPlayer, Seat
from games.queries.access import Visitor
from games.rules import Message
from games.rules.seasons import Result, Standing, forfeits_two_running, standings
from games.words import all_of

_OF_A_RESULT = ("status", "ending", "winner", "kind", "ended_at")


@dataclass(frozen=True)
class Table:
    players: dict[int, SeasonPlayer]  # by their users' ids
    fixtures: list[Fixture]

    @property
    def standings(self) -> list[Standing]:
        scored = ((each.pair, each.points) for each in self.fixtures)
        results = [Result(*pair, points) for pair, points in scored if points is not None]
        return standings(list(self.players), results)


def table_of(season: Season) -> Table:
    fixtures = season.fixtures.select_related("match").only(
        "season",
        "first",
        "second",
        "undealt",
        "was_voided",
        *(f"match__{name}" for name in _OF_A_RESULT),
    )
    players = season.players.select_related("user")
    return Table({player.user_id: player for player in players}, list(fixtures))


def champions(path: str = "players") -> Prefetch:  # type: ignore[type-arg]
    winners = SeasonPlayer.objects.filter(is_champion=True).select_related("user")
    return Prefetch(path, winners, to_attr="champions")


def who_won(season: Season, viewer: User) -> Message:
    winners = [player.user for player in season.champions]
    others = all_of(str(user) for user in winners if user != viewer)
    if not winners:
        return Message("Nobody scored, so there is no champion.")
    if viewer in winners and others:
        return Message("You share first place with {players}!", players=others)
    if viewer in winners:
        return Message("You are the champion!")
    if len(winners) == 1:
        return Message("{player} is the champion!", player=others)
    return Message("{players} share first place!", players=others)


def seasons_of(club: Club) -> QuerySet[Season]:
    """The latest first."""
    return club.seasons.filter(called_off=False).order_by("-number")


def under_way(club: Club) -> Season | None:
    """There is only ever more than one if a void has opened an old one again."""
    return seasons_of(club).filter(ended_at=None).first()


def why_not_among(players: int) -> str:
    if players < Season.FEWEST_PLAYERS:
        return Message(
            "A season needs {fewest} players, and there is only {count}.",
            "A season needs {fewest} players, and there are only {count}.",
            fewest=Season.FEWEST_PLAYERS,
            count=players,
        )
    if players > Season.MOST_PLAYERS:
        return Message(
            "A season has room for {most} players, and there is {count}. Choose who plays.",
            "A season has room for {most} players, and there are {count}. Choose who plays.",
            most=Season.MOST_PLAYERS,
            count=players,
        )
    return ""


def may_be_called_off(season: Season) -> bool:
    """Until a match has ended, nobody loses anything by it."""
    return not (season.ended_at or season.matches.exclude(ended_at=None).exists())


def trophies_of(user: User, viewer: Visitor) -> QuerySet[Any]:
    """Each says whether it `is_open_to_viewer`."""
    member = Member.objects.filter(club=OuterRef("club"), user=viewer.pk or 0)
    won = Season.objects.filter(players__user=user, players__is_champion=True)
    return (
        won.select_related("club").annotate(is_open_to_viewer=Exists(member)).order_by("-ended_at")
    )


def kept_apart(players: list[int]) -> set[frozenset[int]]:
    blocks = Block.objects.filter(blocker__in=players, blocked__in=players)
    return set(map(frozenset, blocks.values_list("blocker", "blocked")))


def absentees(season: Season) -> set[int]:
    """The ids of those who have forfeited two matches running."""
    ended = Seat.objects.filter(match__season=season).exclude(result="")
    rows = ended.order_by("match__ended_at", "pk").values_list("user", "result", "match__ending")
    forfeited = defaultdict(list)
    for user, result, ending in rows:
        forfeited[user].append(result == Seat.Result.LOST and ending == Match.Ending.FORFEIT)
    return {user for user, each in forfeited.items() if forfeits_two_running(each)}
