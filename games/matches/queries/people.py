"""The people whom a player has met at the table."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.db.models import Count, QuerySet

from accounts import policy
from accounts.models import User
from accounts.policy import Right, may
from common.prepared import Blank, prepared
from games.matches.queries.matches import NAME_AND_PICTURE
from games.matches.queries.scores import COUNTED, Score, counted_seats, face_to_face
from games.models import Seat

_COLUMNS = [User._meta.get_field(name).attname for name in NAME_AND_PICTURE]  # type: ignore[union-attr]
LOOKED_AT = 200  # of their latest matches


@dataclass(frozen=True)
class Acquaintance:
    user: User
    score: Score
    last_finished: str  # a match's id
    is_playing: bool
    game: str  # of their latest match


def _met(user: Blank) -> QuerySet[Seat]:
    """Lists the seats opposite theirs, newest first, of adults who can be played again."""
    own = face_to_face(user).order_by("-pk")
    seats = Seat.objects.filter(
        match__in=own.values("match")[:LOOKED_AT], user__is_active=True, user__parent=None
    )
    return seats.exclude(user=user).exclude(user__in=policy.blocked_with(user)).order_by("-pk")


@prepared
def _meetings(user: Blank) -> QuerySet[Seat, Any]:
    return _met(user).values_list(
        "match", "match__game", "result", *(f"user__{name}" for name in NAME_AND_PICTURE)
    )


def _people_met(user: User) -> Iterator[tuple[User, str, dict[str, str]]]:
    """Each person comes with the game last played together, and their result in each match."""
    met: dict[tuple[Any, ...], tuple[str, dict[str, str]]] = {}
    for match_id, game, result, *person in _meetings(user.pk):
        _latest, results = met.setdefault(tuple(person), (game, {}))
        results[match_id] = result
    return (
        (User(**dict(zip(_COLUMNS, person, strict=True))), *together)
        for person, together in met.items()
    )


def members_met(user: User) -> list[str]:
    return [each.username for each, *_ in _people_met(user) if may(each, Right.BE_FOUND)]


def acquaintances(user: User, most: int) -> list[Acquaintance]:
    people = list(islice(_people_met(user), most))
    scores = {(other, result): count for other, result, count in _scores(user)} if people else {}
    return [
        Acquaintance(
            each,
            Score(**{result: scores.get((each.pk, result), 0) for result in COUNTED}),
            next((match_id for match_id, result in results.items() if result in COUNTED), ""),
            is_playing=not all(results.values()),
            game=game,
        )
        for each, game, results in people
    ]


@prepared
def _scores(user: Blank) -> QuerySet[Seat, Any]:
    against = counted_seats(user).order_by()
    return against.values_list("match__seats__user", "result").annotate(Count("pk"))
