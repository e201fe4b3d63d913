"""Reads a match's history: the latest entries, and the line that was finally played."""

from typing import Any

from django.db.models import Max, QuerySet

from games.bots.line import Line
from games.models import Match, PlayedMove, Unreplayable
from games.rules import Message
from games.rules.cards import parse_cards
from games.rules.moves import REDO, UNDO

# Translators: Follows "This match can't be shown or replayed:".
MOVES_ARE_MISSING = Message("some of its moves are missing")


def line(match: Match, after: int = 0, upto: int | None = None) -> list[PlayedMove]:
    """Reads the moves of the present line, from step `after` + 1 to step `upto`."""
    last = match.step if upto is None else upto
    moves = list(in_force(match, after, last))
    if len(moves) != last - after:
        raise Unreplayable(MOVES_ARE_MISSING)
    return moves


def in_force(match: Match, after: int, upto: int) -> QuerySet[PlayedMove]:
    """Playing a move drops whatever was undone, so at each step the latest move is in force."""
    played = match.moves.filter(step__gt=after, step__lte=upto).exclude(text__in=(UNDO, REDO))
    latest = played.order_by().values("step").annotate(latest=Max("number")).values("latest")
    return match.moves.filter(number__in=latest)


def position_at(match: Match, step: int) -> Any:
    """Replays the line up to `step`, from the nearest snapshot."""
    rules, start = match.rules, step - step % PlayedMove.SNAPSHOT_EVERY
    moves = line(match, max(start - 1, 0), step)
    try:
        state = rules.load(moves.pop(0).snapshot or {}) if start else dealt(match)
        for move in moves:
            state = rules.apply(state, rules.parse_move(move.text))
    except (TypeError, ValueError) as error:
        # Translators: Follows "This match can't be shown or replayed:".
        why = Message("its moves up to number {number} don't follow the rules", number=step)
        raise Unreplayable(why) from error
    return state


def whole_line(match: Match, moves: list[PlayedMove] | None = None) -> Line:
    """Reads the game for a search. `moves` is the match's `line`, if that has been read already."""
    texts = (move.text for move in (line(match) if moves is None else moves))
    return Line(match.rules, dealt(match), tuple(map(match.rules.parse_move, texts)))


def dealt(match: Match) -> Any:
    return match.rules.deal(parse_cards(match.deck), match.options)


def has_moved(match: Match, seat_id: int, since: int = 0) -> bool:
    """Says whether this player has made a move of their own after ply `since`."""
    since = max(since, match.practice_from or 0)
    return match.moves.filter(number__gt=since, seat=seat_id, automatic=False).exists()
