"""A puzzle's goal in words, as it stands."""

from games.rules import Message, View
from games.rules.messages import wording, wordings
from puzzles.finding import DISCARDS_NAMED
from puzzles.goals import MEASURES
from puzzles.models import Puzzle

_GOALS = {
    "out": (wording("Go out this turn."),),
    "turn_up": (wording("Turn up a face-down card."),),
    "space": (wording("Make a space."),),
    "play": wordings("Play a card from the waste.", "Play {count} cards from the waste."),
    "found": wordings(
        "Get a card to the foundations.", "Get {count} more cards to the foundations."
    ),
}
_GOALS_FOR_TWO = _GOALS | {
    "play": wordings("Get rid of one of your cards.", "Get rid of {count} of your cards."),
    "found": wordings("Get a card to the aces.", "Get {count} more cards to the aces."),
}


def goal_in_words(puzzle: Puzzle, view: View) -> Message:
    if puzzle.kind == "space" and (spaces := MEASURES["space"](puzzle.start)):
        return Message("Have {number} spaces at once.", number=spaces + 1)
    said = (_GOALS if puzzle.rules.seats == 1 else _GOALS_FOR_TWO)[puzzle.kind]
    return Message(*said, count=_left(puzzle, view))


def under_the_top(puzzle: Puzzle, view: View) -> str:
    """Names the discards that the table hides, as far down as they could matter."""
    if not any(move.startswith("w-") for move in puzzle.ways.values()):
        return ""
    depth = min(_left(puzzle, view), DISCARDS_NAMED) if puzzle.kind == "play" else DISCARDS_NAMED
    match view.pile("w").cards[: -depth - 1 : -1]:
        case top, second:
            return Message("Under the {top} lies the {second}.", top=top, second=second)
        case top, second, third:
            said = wording("Under the {top} lies the {second}, and then the {third}.")
            return Message(said, top=top, second=second, third=third)
    return ""


def _left(puzzle: Puzzle, view: View) -> int:
    return puzzle.amount - MEASURES[puzzle.kind](view) + MEASURES[puzzle.kind](puzzle.start)
