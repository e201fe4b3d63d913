"""The people whom a player has met at the table."""

from dataclasses import dataclass

from django.db.models import Count

from accounts.models import User
from games.models import Match, Seat
from games.queries.players import COUNTED, Score, counted_seats

LOOKED_AT = 200  # of their latest matches


@dataclass(frozen=True)
class Acquaintance:
    user: User
    score: Score
    last_finished: str  # a match's id
    is_playing: bool


def _opposite_seats(user: User) -> list[Seat]:
    """Newest first, leaving out those who can't be played again."""
    own = user.seats.filter(match__kind__in=Match.BETWEEN_PEOPLE).order_by("-pk")
    seats = Seat.objects.filter(match__in=own.values("match")[:LOOKED_AT], user__is_active=True)
    seats = seats.exclude(user=user).exclude(user__in=user.kept_apart())
    return list(seats.select_related("user").order_by("-pk"))


def members_met(user: User) -> list[str]:
    met = (seat.user for seat in _opposite_seats(user))
    return list(dict.fromkeys(each.username for each in met if each and not each.is_guest))


def acquaintances(user: User, most: int) -> list[Acquaintance]:
    seats: dict[User, list[Seat]] = {}
    for seat in _opposite_seats(user):
        assert seat.user
        seats.setdefault(seat.user, []).append(seat)
    people = list(seats)[:most]
    scores = _scores(user, people)
    return [
        Acquaintance(
            each,
            Score(**{result: scores.get((each.pk, result), 0) for result in COUNTED}),
            next((seat.match_id for seat in seats[each] if seat.result in COUNTED), ""),
            is_playing=any(not seat.result for seat in seats[each]),
        )
        for each in people
    ]


def _scores(user: User, people: list[User]) -> dict[tuple[int, str], int]:
    against = counted_seats(user).filter(match__seats__user__in=people).order_by()
    counts = against.values_list("match__seats__user", "result").annotate(Count("pk"))
    return {(other, result): count for other, result, count in counts}
