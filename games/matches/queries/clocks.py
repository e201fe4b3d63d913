"""Words for the time that a turn may take."""

from games.models import Match
from games.rules import Message


def pace_of(match: Match) -> str:
    if not match.days_a_turn:
        return Message("No time limit")
    return Message("{count} day a turn", "{count} days a turn", count=match.days_a_turn)


def pace_as_a_sentence(days: int) -> Message:
    if not days:
        return Message("No time limit.")
    return Message("{count} day a turn.", "{count} days a turn.", count=days)
