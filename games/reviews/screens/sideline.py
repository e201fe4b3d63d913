"""The better line of a moment, played on the cards a move at a time."""

from dataclasses import replace

from games.bots.catalogue import BOTS
from games.bots.line import Line
from games.bots.why import Why
from games.matches.screens.felt import felt_for
from games.matches.screens.markup import Control, attributes
from games.matches.screens.replay import ReplayBoard
from games.models import Seat
from games.reviews.screens.moments import Note
from games.rules import Message
from games.words import in_turn


def controls(step: int, shown: int, why: Why) -> list[Control]:
    """A script follows the link to the next move by itself, for as long as the line goes on."""
    label = Message.in_context("of a line", "Next move") if shown else Message("Show me")
    more: dict[str, str | bool] = {"data-shows": True}
    onward = Control(label, href=f"?ply={step}&show={shown + 1}", look="primary", more=more)
    back = Control(Message("Back to the game"), href=f"?ply={step}")
    return [onward] * (shown < len(why.line)) + [back] * bool(shown)


def board_after(line: Line, board: ReplayBoard, side: Seat) -> ReplayBoard:
    felt = felt_for(side.match, None, line.states[-1], in_play=False, side=side)
    felt.near, felt.players = board.felt.near, board.felt.players
    return replace(board, felt=felt, motion=attributes({"data-sideline": True}))


def note_after(line: Line, why: Why, side: Seat) -> Note:
    match, shown = side.match, len(line.moves)
    mover = line.mover(shown - 1)
    order = BOTS[match.game].explain(line.view(shown - 1, mover), line.moves[-1])
    if mover != side.number:
        order = Message("{player} replies: {order}", player=match.seating[mover].name, order=order)
    title = Message("The better way: move {number} of {last}", number=shown, last=len(why.line))
    return Note(title, [("better", order), ("", in_turn(*why.reasons))], why=why)
