"""Records, statistics and ratings."""

import math
from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby

from django.db.models import Count, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Holiday, Match, Rating, Seat

COUNTED = (Seat.Result.WON, Seat.Result.LOST, Seat.Result.DRAWN)
LEADERBOARD_SIZE = 50
CHART_MATCHES = 100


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


def score(user: User, against: User | None = None) -> Score:
    """The player's record against people, or against one of them."""
    seats = user.seats.filter(result__in=COUNTED, match__kind__in=Match.BETWEEN_PEOPLE)
    if against:
        seats = seats.filter(match__seats__user=against)
    return Score(**dict(seats.order_by().values_list("result").annotate(Count("pk"))))


def solo_statistics(user: User, game: str) -> SoloStatistics:
    attempts = list(
        Match.objects.filter(game=game, seats__user=user, seats__result__in=COUNTED)
        .order_by("ended_at")
        .values_list("winner", "step", "playing_time", "undos", "helped")
    )
    wins = [attempt[1:] for attempt in attempts if attempt[0] is not None]
    runs = [(won, len(list(run))) for won, run in groupby(a[0] is not None for a in attempts)]
    return SoloStatistics(
        played=len(attempts),
        streak=runs[-1][1] if runs and runs[-1][0] else 0,
        best_streak=max((length for won, length in runs if won), default=0),
        wins=_best([(moves, time) for moves, time, _, _ in wins]),
        unaided=_best([(moves, time) for moves, time, undos, help in wins if not (undos or help)]),
    )


def _best(wins: list[tuple[int, timedelta]]) -> Wins:
    return Wins(
        count=len(wins),
        fewest_moves=min((moves for moves, _ in wins), default=None),
        best_time=min((time for _, time in wins), default=None),
    )


def rating_history(user: User) -> list[int]:
    rated = user.seats.filter(rating__isnull=False).order_by("-match__ended_at")
    points = [p for p in rated.values_list("rating", flat=True)[:CHART_MATCHES] if p is not None]
    start = [Rating.START_POINTS] if 0 < len(points) < CHART_MATCHES else []
    return start + points[::-1]


def leaderboard(*, provisional: bool) -> QuerySet[Rating]:
    least, most = (1, Rating.PROVISIONAL_MATCHES - 1), (Rating.PROVISIONAL_MATCHES, 2**31 - 1)
    ratings = Rating.objects.filter(matches__range=least if provisional else most)
    return ratings.select_related("user").order_by("-mu")[:LEADERBOARD_SIZE]


def holiday_days_left(user: User) -> int:
    """Of the allowance for any twelve months. A day that is begun counts as a day."""
    recent = user.holidays.filter(ends_at__gt=timezone.now() - timedelta(days=365))
    used = sum(math.ceil((each.ends_at - each.starts_at) / timedelta(days=1)) for each in recent)
    return max(Holiday.DAYS_A_YEAR - used, 0)
