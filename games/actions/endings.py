"""The ways in which a match comes to an end."""

from django.utils import timezone

from accounts.models import User
from games.actions import notices, ratings
from games.actions.changes import changing, lock_matches, playing_seat
from games.models import Match, Notice, Seat, Unreplayable
from games.queries import history, matches
from games.queries.access import seat_of

Ending = Match.Ending


def resign(match_id: str, user: User, ply: int | None = None) -> Match:
    with changing(match_id) as match:
        give_up(match, playing_seat(match, user, ply))
    return match


def drop_if_untouched(match_id: str, user: User) -> None:
    """A game that is passed over for a new deal, without a move, needn't wait on the home page."""
    if user.seats.filter(match=match_id, match__kind=Match.Kind.SOLO, match__event=None).exists():
        with changing(match_id) as match:
            if match.is_playing and not history.has_moved(match, match.seating[0].pk):
                end(match, Ending.VOID, None)


def give_up(match: Match, seat: Seat) -> None:
    if seat.opponent:
        end(match, Ending.RESIGNED, seat.opponent.number, by=seat)
    elif not history.has_moved(match, seat.pk):
        end(match, Ending.VOID, None)
    else:
        end(match, Ending.DEAD_END if _is_dead_end(match) else Ending.ABANDONED, None)


def end(match: Match, ending: str, winner: int | None, by: Seat | None = None) -> None:
    """End a locked match. `by` is the player whose own act ended it, who needs no telling."""
    match.status, match.ending, match.winner = Match.Status.OVER, ending, winner
    match.changed_at = timezone.now()
    match.ended_at = match.ended_at or match.changed_at
    match.deadline = match.wake_at = None
    for seat in match.seating:
        seat.result = _result(match, seat)
    if match.rated and ending != Ending.VOID:
        ratings.rate(match)
    for seat in match.seating:
        seat.save(update_fields=["result", "rating", "mu_change", "sigma_change"])
        if match.is_between_people and seat.user and seat.user.is_active and seat != by:
            notices.notify(seat.user, Notice.Kind.RESULT, match)


def void(match: Match) -> None:
    """Make a locked match count for nobody, even if it is over, and give back rating changes."""
    ratings.give_back(match)
    end(match, Ending.VOID, None)


def leave_everything(user: User, ending: str, *, keeping_own_games: bool = False) -> None:
    """End what others are waiting on this player for. `ending` says how their matches are lost."""
    waiting = user.challenges.filter(status=Match.Status.WAITING).values_list("pk", flat=True)
    for match_id in lock_matches(
        {*waiting, *matches.unfinished(user).values_list("match", flat=True)}
    ):
        with changing(match_id) as match:
            seat = seat_of(match, user)
            if match.is_waiting:
                cancel(match, Ending.WITHDRAWN if seat else Ending.DECLINED)
            elif not (seat and match.is_playing):
                continue
            elif seat.opponent and match.is_between_people:
                end(match, ending, seat.opponent.number, by=seat)
            elif not keeping_own_games:
                give_up(match, seat)


def cancel(match: Match, ending: str) -> None:
    """End a locked match that nobody joined."""
    match.status, match.ending = Match.Status.CANCELLED, ending
    match.ended_at = match.changed_at = timezone.now()
    match.seats.update(result=Seat.Result.VOID)
    host = match.seating[0].user
    if host and ending != Ending.WITHDRAWN:
        notices.notify(host, Notice.Kind.RESULT, match)


def _result(match: Match, seat: Seat) -> str:
    if match.ending == Ending.VOID:
        return Seat.Result.VOID
    if match.winner is None and not match.is_solo:
        return Seat.Result.DRAWN
    return Seat.Result.WON if match.winner == seat.number else Seat.Result.LOST


def _is_dead_end(match: Match) -> bool:
    try:
        return match.rules.is_dead_end(match.position)
    except Unreplayable:
        return False
