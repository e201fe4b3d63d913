"""What a result does to ratings."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone
from openskill.models import PlackettLuce

from accounts.models import User
from games.matches.queries import history
from games.models import Match, Rating, Seat

REPEATS_WITHIN = timedelta(days=30)

_model = PlackettLuce()


def settle(match: Match) -> None:
    """Rate a match that has just ended, if both played. The caller saves its seats."""
    if match.ending != Match.Ending.VOID and all(
        history.has_moved(match, seat.pk) for seat in match.seating
    ):
        rate(match)
    elif match.is_rated_in_lobby and (leaver := _who_left(match)):
        leaver.no_show = True


def rate(match: Match) -> None:
    """Change both ratings for a match that has just ended. The caller saves its seats."""
    seats = _in_locking_order(match)
    ratings = lock((seat.user_id for seat in seats), match.game)
    teams = _model.rate(
        [[_model.rating(rating.mu, rating.sigma)] for rating in ratings],
        ranks=[int(seat.result == Seat.Result.LOST) for seat in seats],
    )
    weight = 1 / (1 + _recent_meetings(*seats))
    for seat, rating, (after,) in zip(seats, ratings, teams, strict=True):
        seat.mu_change = weight * (after.mu - rating.mu)
        seat.sigma_change = weight * (after.sigma - rating.sigma)
        rating.mu += seat.mu_change
        rating.sigma += seat.sigma_change
        rating.matches += 1
        rating.save()
        seat.rating = rating.points


def give_back(match: Match, no_gain_for: User | None = None) -> None:
    """Undo what `rate` did, leaving later matches' changes as they are."""
    for seat in _in_locking_order(match):
        keeps_loss = seat.user == no_gain_for and seat.mu_change < 0
        seat.no_show &= seat.user == no_gain_for
        if seat.rating is not None and not keeps_loss:
            Rating.objects.filter(game=match.game, user=seat.user_id or 0).update(
                mu=F("mu") - seat.mu_change,
                sigma=F("sigma") - seat.sigma_change,
                matches=F("matches") - 1,
            )
            seat.rating, seat.mu_change, seat.sigma_change = None, 0, 0


def lock(user_ids: Iterable[int | None], game: str) -> list[Rating]:
    """Locks these players' ratings, making any that is missing."""
    rows, in_order = Rating.objects.select_for_update(), sorted(set(filter(None, user_ids)))
    return [rows.get_or_create(user_id=pk, game=game)[0] for pk in in_order]


def lock_all(seats: QuerySet[Seat]) -> None:
    """A change to several matches must lock all their ratings first, in this one order."""
    players = list(seats.values_list("match__game", "user"))
    for game in sorted({game for game, _ in players}):
        lock((user for played, user in players if played == game), game)


def _in_locking_order(match: Match) -> list[Seat]:
    return sorted(match.seating, key=lambda seat: seat.user_id or 0)


def _recent_meetings(one: Seat, other: Seat) -> int:
    """Counts meetings whoever won them. Shrinking only wins would mark the better regular down."""
    return Seat.objects.filter(
        user=one.user_id or 0,
        rating__isnull=False,
        match__game=one.match.game,
        match__seats__user=other.user_id or 0,
        match__ended_at__gt=timezone.now() - REPEATS_WITHIN,
    ).count()


def _who_left(match: Match) -> Seat | None:
    if match.void_because == Match.Void.NO_SHOW:
        return match.seat_to_move
    if match.ending in (Match.Ending.RESIGNED, Match.Ending.TIMEOUT):
        return next(seat for seat in match.seating if seat.number != match.winner)
    return None
