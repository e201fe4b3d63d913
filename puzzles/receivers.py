from typing import Any

from django.dispatch import receiver

from games.bots.line import Line
from games.bots.moments import Moment
from games.matches import signals
from games.matches.actions.entries import Entries
from games.matches.screens.board import Board
from games.models import Match, Seat
from games.reviews.signals import reviewed
from puzzles.actions import attempts, supply
from puzzles.screens.board import dress


@receiver(signals.moving)
def judge_the_move(entries: Entries, **_: Any) -> None:
    if entries.match.is_puzzle:
        attempts.judge(entries)


@receiver(signals.puzzle_drawn)
def dress_the_board(board: Board, seat: Seat, refusal: str, **_: Any) -> None:
    dress(board, seat, refusal)


@receiver(reviewed)
def keep_the_mistakes(match: Match, line: Line, moments: list[Moment], **_: Any) -> None:
    supply.from_a_review(match, line, moments)
