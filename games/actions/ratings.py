from django.db.models import F
from openskill.models import PlackettLuce

from games.models import Match, Rating, Seat

_model = PlackettLuce()


def rate(match: Match) -> None:
    """Change both ratings for a match that has just ended. The caller saves its seats."""
    seats = _in_locking_order(match)
    ratings = [_locked(seat) for seat in seats]
    teams = _model.rate(
        [[_model.rating(rating.mu, rating.sigma)] for rating in ratings],
        ranks=[int(seat.result == Seat.Result.LOST) for seat in seats],
    )
    for seat, rating, (after,) in zip(seats, ratings, teams, strict=True):
        seat.mu_change, seat.sigma_change = after.mu - rating.mu, after.sigma - rating.sigma
        rating.mu, rating.sigma, rating.matches = after.mu, after.sigma, rating.matches + 1
        rating.save()
        seat.rating = rating.points


def give_back(match: Match) -> None:
    """Undo what `rate` did, leaving later matches' changes as they are."""
    for seat in _in_locking_order(match):
        if seat.rating is not None:
            Rating.objects.filter(user=seat.user_id or 0).update(
                mu=F("mu") - seat.mu_change,
                sigma=F("sigma") - seat.sigma_change,
                matches=F("matches") - 1,
            )
            seat.rating, seat.mu_change, seat.sigma_change = None, 0, 0


def _in_locking_order(match: Match) -> list[Seat]:
    """One order for everyone, so that two matches of the same pair can't deadlock."""
    return sorted(match.seating, key=lambda seat: seat.user_id or 0)


def _locked(seat: Seat) -> Rating:
    return Rating.objects.select_for_update().get_or_create(user_id=seat.user_id)[0]
