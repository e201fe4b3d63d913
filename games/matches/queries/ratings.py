"""Ratings, their history and the leaderboards. Each game that can be rated has its own."""

import operator
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from django.db.models import Q, QuerySet, Sum

from accounts.models import User
from games.models import Rating, Seat
from games.rules import GAMES, Rules

LEADERBOARD_SIZE = 50
CHART_MATCHES = 100


def rated_games() -> list[Rules[Any]]:
    return [rules for rules in GAMES.values() if rules.about.rated]


@dataclass(frozen=True)
class RatingChange:
    before: int
    after: int
    is_latest: bool


def _rated(user: User, game: str) -> QuerySet[Seat]:
    """Lists the newest first. A rating sums these seats' changes, so a void leaves no trace."""
    seats = user.seats.filter(rating__isnull=False, match__game=game)
    return seats.order_by("-match__ended_at", "-pk")


def _mu(seats: QuerySet[Seat]) -> float:
    total: float = seats.aggregate(total=Sum("mu_change", default=0.0))["total"]
    return Rating.START_MU + total


def rating_history(user: User, game: str) -> list[int]:
    changes = list(_rated(user, game).values_list("mu_change", flat=True)[:CHART_MATCHES])
    means = accumulate(changes, operator.sub, initial=_mu(_rated(user, game))) if changes else ()
    return [Rating.points_for(mu) for mu in means][::-1]


def rating_change(seat: Seat) -> RatingChange | None:
    if seat.rating is None or not seat.user:
        return None
    at, rated = seat.match.ended_at, _rated(seat.user, seat.match.game)
    later = Q(match__ended_at__gt=at) | Q(match__ended_at=at, pk__gt=seat.pk)
    mu = _mu(rated.exclude(later))
    before, after = Rating.points_for(mu - seat.mu_change), Rating.points_for(mu)
    return RatingChange(before, after, is_latest=not rated.filter(later).exists())


def leaderboard(game: str, *, provisional: bool) -> QuerySet[Rating]:
    least, most = (1, Rating.PROVISIONAL_MATCHES - 1), (Rating.PROVISIONAL_MATCHES, 2**31 - 1)
    ratings = Rating.objects.filter(game=game, matches__range=least if provisional else most)
    return ratings.select_related("user").order_by("-mu")[:LEADERBOARD_SIZE]
