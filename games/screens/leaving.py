"""The question that comes before resigning, giving up or restarting."""

from dataclasses import dataclass

from games.models import Seat
from games.queries import access, events, history, results


@dataclass(frozen=True)
class Question:
    title: str
    answer: str
    consequences: list[str]
    table_url: str
    ply: int | None  # the answer holds only for this position, where a move would change the cost


def before_resigning(seat: Seat) -> Question:
    if seat.match.is_solo:
        return _question(seat, "Give up this game", "Give up")
    return _question(seat, "Resign this match", "Resign")


def before_restarting(seat: Seat) -> Question:
    gain = "You get the same cards again, from the beginning."
    if seat.match.is_practice:
        gain = "You get the same cards again, from where this practice began."
    return _question(seat, "Restart this deal", "Restart", gain)


def _question(seat: Seat, title: str, answer: str, gain: str = "") -> Question:
    match = seat.match
    both_moved = all(history.has_moved(match, each.pk) for each in match.seating)
    said = list(filter(None, [gain, _cost_of_leaving(seat, both_moved=both_moved)]))
    may_change = match.is_solo or (match.rated and not both_moved)
    return Question(
        title, answer, said, match.get_absolute_url(), match.ply if may_change else None
    )


def _cost_of_leaving(seat: Seat, *, both_moved: bool) -> str:
    match = seat.match
    if not match.is_playing:
        return ""
    if match.is_practice:
        return "This is practice, so it counts in no statistics."
    if seat.opponent and match.is_rated_in_lobby and not both_moved:
        return (
            f"{seat.opponent.name} will win. You have not both moved, so no rating will change. "
            f"Leaving {access.MAX_NO_SHOWS} matches so early pauses your rated play in the lobby."
        )
    if seat.opponent:
        return f"{seat.opponent.name} will win."
    if not both_moved:
        return "You haven't moved yet, so it won't count."
    if results.certain_win(match):
        return "This game is as good as won, and will count as a win."
    if events.place_of(match):
        return "Your attempt ends here. Its cards and moves so far decide your place."
    if match.event_id:
        return "Your attempt ends here, and there is no second one."
    return "This attempt will count as lost. To keep it, just leave: it waits on your home page."
