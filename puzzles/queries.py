"""A player's level, and which puzzle is theirs next."""

from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Abs
from django.utils import timezone

from accounts.models import User
from games.models import Match, Search
from games.reviews.story import story_of
from puzzles.finding import TOP_LEVEL
from puzzles.models import Attempt, Puzzle

POINTS_A_LEVEL, SOLVED, MISSED = 3, 1, -2
COUNTED = 100  # of the latest results
COMES_BACK_AFTER = timedelta(days=3)
GAMES_CHARTED = 20

_WAS_MISSED = Q(is_shown=True) | Q(is_solved=False)


def attempts_of(user: User) -> QuerySet[Attempt]:
    return Attempt.objects.filter(match__seats__user=user)


def results_of(user: User) -> QuerySet[Attempt]:
    return attempts_of(user).filter(is_first=True, match__status=Match.Status.OVER)


def level_of(user: User, leaving_out: Attempt | None = None) -> int:
    """A child starts at the first level, and anybody else at the second."""
    results = results_of(user).exclude(pk=leaving_out.pk if leaving_out else "")
    latest = results.order_by("-created_at").values_list("is_solved", "is_shown")
    points = 0 if user.is_child else POINTS_A_LEVEL + 1
    for is_solved, is_shown in reversed(latest[:COUNTED]):
        points += SOLVED if is_solved and not is_shown else MISSED
        points = min(max(points, 0), POINTS_A_LEVEL * TOP_LEVEL - 1)
    return 1 + points // POINTS_A_LEVEL


def solved_by(user: User) -> int:
    return attempts_of(user).exclude(_WAS_MISSED).values("puzzle").distinct().count()


def open_attempt(user: User, games: list[str]) -> Attempt | None:
    playing = attempts_of(user).filter(match__status=Match.Status.PLAYING, puzzle__game__in=games)
    return playing.select_related("match").first()


def next_for(user: User, games: list[str], level: int) -> Puzzle | None:
    """One that was missed comes first, then one from their own games, then the site's."""
    theirs = Puzzle.objects.filter(Q(seat=None) | Q(seat__user=user), game__in=games)
    results = results_of(user).filter(puzzle=OuterRef("pk"))
    later = results_of(user).filter(
        puzzle=OuterRef("puzzle"), created_at__gt=OuterRef("created_at")
    )
    due = results_of(user).filter(_WAS_MISSED, created_at__lte=timezone.now() - COMES_BACK_AFTER)
    new = theirs.exclude(Exists(results)).alias(gap=Abs(F("level") - level))
    oldest = results.order_by("-created_at").values("created_at")[:1]
    return (
        theirs.filter(pk__in=due.exclude(Exists(later)).values("puzzle")).order_by("pk").first()
        or new.exclude(seat=None).filter(level__lte=level + 1).order_by("pk").first()
        or new.filter(seat=None).order_by("gap", "deck").first()  # which mixes the games
        or theirs.alias(tried_at=oldest).order_by("tried_at").first()
    )


def new_to(user: User, game: str, level: int) -> int:
    stock = Puzzle.objects.filter(seat=None, game=game, level=level)
    return stock.exclude(pk__in=attempts_of(user).values("puzzle")).count()


def costs_of(user: User) -> list[int]:
    """Lists what this player's choices cost in each game lately reviewed, oldest first."""
    reviews = Search.objects.filter(kind=Search.Kind.CHANCES, found__has_key="moments")
    reviews = reviews.filter(match__seats__user=user, match__practice_from=None)
    # On one device, the second seat is somebody else's.
    reviews = reviews.exclude(match__kind=Match.Kind.DEVICE).order_by("-match__ended_at")
    latest = reviews.values_list("found", "match__seats__number")[:GAMES_CHARTED]
    return [story_of(found).cost_to(seat) for found, seat in reversed(latest)]
