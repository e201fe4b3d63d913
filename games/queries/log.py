"""A match's moves in words: one by one, and summed up for someone who was away."""

from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import NamedTuple, cast

from games.models import Match, Move, Seat
from games.queries.results import name_for

MOST_SUMMED_UP = 400  # entries


class LogLine(NamedTuple):
    number: int
    text: str
    card: str
    words: str
    automatic: bool
    who: str
    near: bool  # made from the bottom of the screen

    @property
    def is_play(self) -> bool:
        """A card went from pile to pile, as against being turned or discarded."""
        return "-" in self.text


def log_line(match: Match, viewer: Seat | None, move: Move, number: int) -> LogLine:
    seat = next(each for each in match.seating if each.pk == move.seat_id)
    who, near = name_for(seat, viewer), seat == (viewer or match.seating[0])
    return LogLine(number, move.text, move.card, move.words, move.automatic, who, near)


def log_after(match: Match, viewer: Seat | None, ply: int) -> list[LogLine]:
    moves = Move.objects.filter(match=match.pk, number__range=(ply + 1, match.ply))
    # Rows, not models: this is read for every move that is made.
    rows = moves.values_list("seat_id", "number", "text", "card", "words", "automatic", named=True)
    return [log_line(match, viewer, cast(Move, row), row.number) for row in rows]


@dataclass(frozen=True)
class Absence:
    """What happened since a player last looked."""

    from_step: int
    summary: str


def absence_of(seat: Seat) -> Absence | None:
    match = seat.match
    if not match.is_between_people or seat.seen_ply >= match.ply:
        return None
    log = log_after(match, seat, max(seat.seen_ply, match.ply - MOST_SUMMED_UP))
    missed = list(takewhile(lambda line: line.automatic or not line.near, reversed(log)))[::-1]
    if not missed:
        return None
    before = match.moves.filter(number=missed[0].number - 1).values_list("step", flat=True)
    return Absence(min(before.first() or 0, match.step), _sum_up(missed))


def _sum_up(lines: list[LogLine]) -> str:
    turns = [list(turn) for _, turn in groupby(lines, key=lambda line: line.near)]
    skipped = sum(
        len(turn) > 1 and all(line.automatic and not line.is_play for line in turn)
        for turn in turns
    )
    parts = []
    for who in dict.fromkeys(line.who for line in lines):
        if count := sum(line.who == who and line.is_play for line in lines):
            parts.append(f"{who} made {count} play{'s' * (count > 1)}.")
    if skipped:
        parts.append(f"{skipped} dead turn{'s were' if skipped > 1 else ' was'} skipped.")
    return " ".join(parts) or f"{lines[-1].who} {lines[-1].words}."
