"""Rows that should not exist. Each kind is found by one query, so the site can be in use."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db.models import CheckConstraint, Count, Exists, F, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Abs, Coalesce

from accounts.models import Block, User
from games.matches.queries.ratings import rated_games
from games.models import Club, Fixture, Match, Member, Rating, Season, Seat


def impossible_rows() -> Iterator[str]:
    for rows, fault in (*_against_constraints(), *_across_tables()):
        for pk in rows.values_list("pk", flat=True).distinct():
            yield f"{rows.model._meta.verbose_name} {pk}: {fault}"


def _against_constraints() -> Iterator[tuple[QuerySet[Any], str]]:
    """Constraints may have been switched off, or the file damaged."""
    for model in apps.get_models():
        for each in model._meta.constraints:
            if isinstance(each, CheckConstraint):
                yield model._base_manager.exclude(each.condition), f"it breaks {each.name}"


def _across_tables() -> Iterator[tuple[QuerySet[Any], str]]:
    waiting = Match.objects.filter(status=Match.Status.WAITING)
    for one, other in (("blocker", "blocked"), ("blocked", "blocker")):
        pair = {one: OuterRef("invited"), f"{other}__seats__match": OuterRef("pk")}
        yield waiting.filter(Exists(Block.objects.filter(**pair))), "it is open across a block"
    yield waiting.filter(invited__closed_at__isnull=False), "it waits for a closed account"
    unfinished = Match.objects.filter(ended_at=None)
    yield (
        unfinished.filter(seats__user__closed_at__isnull=False, seats__left=None),
        "a closed account is in it",
    )

    attempts = Seat.objects.filter(match__event__isnull=False).exclude(result=Seat.Result.VOID)
    same = attempts.filter(user=OuterRef("user"), match__event=OuterRef("match__event"))
    second = attempts.filter(Exists(same.filter(pk__lt=OuterRef("pk"))))
    yield Match.objects.filter(seats__in=second), "it is a second attempt at one event"

    organiser = Member.objects.filter(club=OuterRef("pk"), user=OuterRef("organiser"))
    with_members = Club.objects.filter(members__isnull=False)
    yield with_members.filter(~Exists(organiser)), "none of its members is its organiser"
    yield Club.objects.filter(members__user__closed_at__isnull=False), "a closed account is in it"
    fixture = Fixture.objects.filter(match=OuterRef("pk"))
    counted = Match.objects.exclude(season=None).exclude(ending=Match.Ending.VOID)
    yield counted.filter(~Exists(fixture)), "it is no fixture of its season"
    running = Season.objects.filter(ended_at=None, due_at=None)
    idle = running.filter(~Exists(unfinished.filter(season=OuterRef("pk"))))
    yield idle.exclude(races__closed=False), "it has stalled"

    for rules in rated_games():
        fault = f"their rating is not what their matches of {rules.name} give"
        yield _wrongly_rated(rules.key), fault


def _wrongly_rated(game: str) -> QuerySet[User]:
    rating = Rating.objects.filter(game=game, user=OuterRef("pk"))
    rated = Q(seats__rating__isnull=False, seats__match__game=game)
    players = User.objects.filter(closed_at=None).alias(
        played=Count("seats", filter=rated),
        counted=Coalesce(Subquery(rating.values("matches")), 0),
        error=Abs(
            Coalesce(Subquery(rating.values("mu")), Rating.START_MU)
            - Rating.START_MU
            - Sum("seats__mu_change", filter=Q(seats__match__game=game), default=0.0)
        ),
    )
    return players.filter(~Q(played=F("counted")) | Q(error__gt=1e-6))
