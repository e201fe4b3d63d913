"""Records and statistics."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby
from typing import Any

from django.db.models import Count, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Holiday, Match, Seat
from games.models.prepared import Player
from games.queries.tips import lesson_deck
from games.rules import GAMES
from games.rules.contract import Choice

COUNTED = (Seat.Result.WON, Seat.Result.LOST, Seat.Result.DRAWN)
_OF_AN_ATTEMPT = (
    *("pk", "deck", "created_at", "ended_at", "winner", "step", "playing_time"),
    *("undos", "helped", "record_read", "previous", "seats__result", "options", "practice_from"),
)
SECOND_THOUGHTS = timedelta(hours=1)  # of holiday that is not counted


@dataclass(frozen=True)
class Score:
    won: int = 0
    lost: int = 0
    drawn: int = 0

    @property
    def played(self) -> int:
        return self.won + self.lost + self.drawn


@dataclass(frozen=True)
class Wins:
    count: int
    fewest_moves: int | None
    best_time: timedelta | None


@dataclass(frozen=True)
class SoloStatistics:
    played: int
    streak: int
    best_streak: int
    wins: Wins
    unaided: Wins  # with no undo and no help

    @property
    def win_rate(self) -> int:
        return round(100 * self.wins.count / self.played) if self.played else 0


NO_GAMES = SoloStatistics(0, 0, 0, Wins(0, None, None), Wins(0, None, None))


def counted_seats(user: Player) -> QuerySet[Seat]:
    return Seat.objects.filter(user=user, result__in=COUNTED, match__kind__in=Match.BETWEEN_PEOPLE)


def score(user: User, against: User | None = None, game: str = "") -> Score:
    """The player's record against people, or against one of them."""
    seats = counted_seats(user)
    if game:
        seats = seats.filter(match__game=game)
    if against:
        seats = seats.filter(match__seats__user=against)
    return _tally(seats)


def score_against_computer(user: User, game: str, level: str) -> Score:
    seats = user.seats.filter(result__in=COUNTED, match__game=game, match__seats__level=level)
    return _tally(seats.filter(match__practice_from=None).exclude(match__deck=lesson_deck(game)))


def _tally(seats: QuerySet[Seat]) -> Score:
    return Score(**dict(seats.order_by().values_list("result").annotate(Count("pk"))))


def solo_statistics(
    user: User,
    game: str,
    before: datetime | None = None,
    options: Mapping[str, str] | None = None,
) -> SoloStatistics:
    """Under these house rules, or the usual ones."""
    variant = GAMES[game].unusual_choices(options or {})
    return statistics_by_variant(user, game, before).get(variant, NO_GAMES)


def statistics_by_variant(
    user: User, game: str, before: datetime | None = None
) -> dict[tuple[Choice, ...], SoloStatistics]:
    """For each set of house rules that has been played, the most played first."""
    games = Match.objects.filter(game=game, seats__user=user).order_by("ended_at", "created_at")
    if before:
        games = games.filter(ended_at__lt=before)
    rows = list(games.values_list(*_OF_AN_ATTEMPT, named=True))
    variants, aided = defaultdict(list), _aided(rows)
    for row in rows:
        if row.seats__result in COUNTED and row.practice_from is None:
            variants[GAMES[game].unusual_choices(row.options)].append(row)
    by_size = sorted(variants, key=lambda variant: -len(variants[variant]))
    return {variant: _statistics(variants[variant], aided) for variant in by_size}


def _statistics(attempts: list[Any], aided: set[str]) -> SoloStatistics:
    wins = [row for row in attempts if row.winner is not None]
    unaided = [row for row in wins if row.pk not in aided]
    runs = [(won, len(list(run))) for won, run in groupby(a.winner is not None for a in attempts)]
    return SoloStatistics(
        played=len(attempts),
        streak=runs[-1][1] if runs and runs[-1][0] else 0,
        best_streak=max((length for won, length in runs if won), default=0),
        wins=_best([(row.step, row.playing_time) for row in wins]),
        unaided=_best([(row.step, row.playing_time) for row in unaided]),
    )


def _aided(attempts: list[Any]) -> set[str]:
    """A restart undoes every move, and what hints or a record showed lasts into other attempts."""
    shown: dict[str, list[Any]] = defaultdict(list)
    for row in attempts:
        shown[row.deck] += (
            [row] if row.helped or row.record_read or row.practice_from is not None else []
        )
    played = {row.pk for row in attempts if row.seats__result in COUNTED}
    aided = {row.pk for row in attempts if row.undos or row.helped}
    for row in (each for each in attempts if each.ended_at):
        others = (each for each in shown[row.deck] if each.pk != row.pk)
        restarted = row.previous in played or row.previous in aided
        if restarted or any(each.created_at <= row.ended_at for each in others):
            aided.add(row.pk)
    return aided


def _best(wins: list[tuple[int, timedelta]]) -> Wins:
    return Wins(
        count=len(wins),
        fewest_moves=min((moves for moves, _ in wins), default=None),
        best_time=min((time for _, time in wins), default=None),
    )


def holiday_days_left(user: User) -> int:
    """Of the allowance for any twelve months. The time taken is added up, then rounded up."""
    recent = user.holidays.filter(ends_at__gt=timezone.now() - timedelta(days=365))
    used = sum((each.ends_at - each.starts_at for each in recent), -SECOND_THOUGHTS)
    return max(Holiday.DAYS_A_YEAR - math.ceil(used / timedelta(days=1)), 0)
