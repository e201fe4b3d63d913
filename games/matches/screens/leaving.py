"""The question that comes before resigning, giving up or restarting."""

from games.matches.queries import access, history, places, results
from games.matches.screens.markup import Link, Question
from games.models import Seat
from games.rules import Message
from games.words import in_turn


def before_resigning(seat: Seat) -> Question:
    if seat.match.is_solo:
        return _question(seat, Message("Give up this game?"), Message("Give up"))
    return _question(seat, Message("Resign this match?"), Message("Resign"))


def before_restarting(seat: Seat) -> Question:
    gain = Message("You get the same cards again, from the beginning.")
    if seat.match.is_practice:
        gain = Message("You get the same cards again, from where this practice began.")
    return _question(seat, Message("Restart this deal?"), Message("Restart"), gain)


def _question(seat: Seat, title: str, answer: str, gain: str = "") -> Question:
    match = seat.match
    both_moved = all(history.has_moved(match, each.pk) for each in match.seating)
    said = list(filter(None, [gain, _cost_of_leaving(seat, both_moved=both_moved)]))
    may_change = match.is_solo or (match.rated and not both_moved)
    back = Link(Message("Back to the table"), match.get_absolute_url())
    return Question(title, answer, said, back, match.ply if may_change else None)


def _cost_of_leaving(seat: Seat, *, both_moved: bool) -> str:
    match = seat.match
    if not match.is_playing:
        return ""
    if match.is_practice:
        return Message("This is practice, so it counts in no statistics.")
    staying = [each for each in seat.rivals if not each.left]
    if len(staying) > 1:
        return Message("You will be placed last, and the others will play on.")
    if staying:
        said: str = Message("{player} will win.", player=staying[0].name)
        if match.rated and not both_moved:
            said = in_turn(said, Message("You have not both moved, so no rating will change."))
        if both_moved or not match.is_rated_in_lobby:
            return said
        warning = Message(
            "Leaving {count} match so early pauses your rated play in the lobby.",
            "Leaving {count} matches so early pauses your rated play in the lobby.",
            count=access.MAX_NO_SHOWS,
        )
        return in_turn(said, warning)
    if not both_moved and match.event_id:
        return Message("You haven't moved, so you will have no place. There is no second attempt.")
    if not both_moved:
        return Message("You haven't moved yet, so it won't count.")
    if results.certain_win(match):
        return Message("This game is as good as won, and will count as a win.")
    if places.place_of(match):
        return Message("Your attempt ends here. Its cards and moves so far decide your place.")
    if match.event_id:
        return Message("Your attempt ends here, and there is no second one.")
    return Message(
        "This attempt will count as lost. To keep it, just leave: it waits on your home page."
    )
