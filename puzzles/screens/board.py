"""What a puzzle's board says and offers, in place of a game's."""

from dataclasses import replace

from django.urls import reverse

from accounts.models import User
from games.bots.catalogue import BOTS
from games.matches.screens.board import Board
from games.matches.screens.markup import Control, address, attributes
from games.matches.screens.verdict import Verdict
from games.models import Match, Seat
from games.rules import Message, View
from games.rules.messages import wording, wordings
from games.words import in_turn
from puzzles import queries
from puzzles.finding import DISCARDS_NAMED
from puzzles.goals import MEASURES, Goal, key_of
from puzzles.models import Attempt, Puzzle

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


def dress(board: Board, seat: Seat, refusal: str) -> None:
    match, attempt = seat.match, Attempt.objects.select_related("puzzle").get(match=seat.match)
    if not (board.status and board.toolbar and board.felt and seat.user):
        return
    puzzle, view = attempt.puzzle, board.felt.view
    start = puzzle.line.view(len(puzzle.line.moves), seat.number)
    left = puzzle.amount - MEASURES[puzzle.kind](view) + MEASURES[puzzle.kind](start)
    said, controls, board.verdict = (
        in_turn(goal_in_words(puzzle, left), _under_the_top(view, puzzle)),
        [],
        None,
    )
    if not match.is_playing:
        has_turned_up = Goal("turn_up", 1).is_reached(start, view)
        said, board.verdict = "", _verdict(attempt, match, seat.user, has_turned_up)
    elif attempt.is_shown and (move := puzzle.ways.get(key_of(view))):
        board.felt.hint = match.rules.parse_move(move)
        said = in_turn(goal_in_words(puzzle, left), BOTS[match.game].explain(view, board.felt.hint))
        label = Message.in_context("of a line", "Next move")
        controls = [Control(label, form="play", move=move, look="primary")]
    else:
        controls = [_show_the_answer(match)]
    board.felt.view = replace(view, offers=tuple(move for move in view.offers if not move.verb))
    board.felt.far = board.felt.far and Message("Opponent")
    board.toolbar = replace(board.toolbar, controls=controls)
    board.status = replace(
        board.status,
        headline=Message("A puzzle"),
        playing_time=None,
        aside="",
        prompt=in_turn(refusal, goal_in_words(puzzle, left))
        if refusal and said
        else refusal or said,
        prompt_attributes=attributes({"class": "prompt refusal" if refusal else "prompt advice"}),
        warning="",
        latest="",
    )


def goal_in_words(puzzle: Puzzle, left: int) -> Message:
    said = (_GOALS if puzzle.rules.seats == 1 else _GOALS_FOR_TWO)[puzzle.kind]
    return Message(*said, count=left)


def _under_the_top(view: View, puzzle: Puzzle) -> str:
    """Names the discards that the table hides, where a way to the goal plays any."""
    if not any(move.startswith("w-") for move in puzzle.ways.values()):
        return ""
    top, *under = view.pile("w").cards[: -DISCARDS_NAMED - 1 : -1] or (None,)
    if len(under) == 2:
        said = wording("Under the {top} lies the {second}, and then the {third}.")
        return Message(said, top=top, second=under[0], third=under[1])
    return Message("Under the {top} lies the {second}.", top=top, second=under[0]) if under else ""


def _verdict(attempt: Attempt, match: Match, user: User, has_turned_up: bool) -> Verdict:
    same_game: dict[str, str | bool] = {"name": "game", "value": match.game}
    onward = Control(
        Message("Next puzzle"), form="leave", action=reverse("puzzles"), more=same_game
    )
    again = Control(Message("Try it again"), form="leave", action=address(match, "puzzle_again"))
    level = Message("Your puzzle level is {level}.", level=queries.level_of(user))
    origin = (Message("This one came from a game of your own."),) if attempt.puzzle.seat_id else ()
    if not attempt.is_solved:
        controls = [replace(again, look="primary"), _show_the_answer(match), onward]
        why = Message("The goal can't be reached after that move.")
        if has_turned_up:
            why = Message("The goal can be reached before any new card turns up.")
        return Verdict(Message("Not quite"), why, controls, remarks=origin, is_final=True)
    home = Control(Message("Home"), href=reverse("home"), look="home" if user.is_child else "")
    title = Message("That is the way") if attempt.is_shown else Message("Solved!")
    controls = [replace(onward, look="primary"), home]
    return Verdict(title, level, controls, remarks=origin, is_final=True)


def _show_the_answer(match: Match) -> Control:
    action = address(match, "puzzle_again")
    return Control(Message("Show the answer"), form="leave", action=action, more={"name": "answer"})
