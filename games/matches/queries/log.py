"""A match's moves in words: one by one, and summed up for someone who was away."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, takewhile
from typing import Any, NamedTuple, cast

from django.db.models import QuerySet, Subquery
from django.db.models.functions import Coalesce

from common.prepared import Blank, prepared
from games.matches.queries.results import name_for
from games.models import Match, PlayedMove, Seat
from games.rules import Message, Rules
from games.rules.deeds import Deed
from games.rules.messages import wordings
from games.rules.moves import REDO, UNDO, is_play, unseated
from games.words import in_turn, say

LOG_LENGTH, MOST_SUMMED_UP = 16, 400  # entries
_SHOWN = ("seat_id", "number", "text", "card", "deed", "words", "automatic")


class LogLine(NamedTuple):
    number: int
    text: str
    card: str
    words: Message  # with no player
    automatic: bool
    who: str
    near: bool  # made from the bottom of the screen
    turns_a_card: bool

    @property
    def message(self) -> Message:
        return self.words.given(player=self.who)

    @property
    def motion(self) -> dict[str, str | bool]:
        """Gives the attributes from which the browser animates the move."""
        return {
            "data-entry": self.text,
            "data-moved": self.card,
            "data-side": "near" if self.near else "far",
            "data-turned": self.turns_a_card,
        }


@lru_cache(maxsize=8192)
def words_for(rules: Rules[Any], entry: str, deed: str, stored: str = "") -> Message:
    """Words a deed. An old entry that has none keeps the English that was `stored` with it."""
    if not deed or (done := Deed.parse(deed)).kind not in rules.about.deeds:
        return Message("{player} {words}", words=stored or entry, player="")
    words = done.words(rules.about.deeds)
    if entry == UNDO:
        return Message("{player} undid: {move}", move=words, player="")
    return Message("{player} redid: {move}", move=words, player="") if entry == REDO else words


def log_line(match: Match, viewer: Seat | None, move: PlayedMove, number: int) -> LogLine:
    seat, rules = (
        next(each for each in match.seating if each.pk == move.seat_id),
        match.nearest_rules,
    )
    return LogLine(
        number,
        move.text,
        move.card,
        words_for(rules, move.text, move.deed, move.words),
        move.automatic,
        who=name_for(seat, viewer),
        near=seat.number == (viewer.number if viewer else 0),
        turns_a_card=rules.about.verb(unseated(move.text)).turns_a_card,
    )


@prepared
def _entries(match_id: Blank, after: Blank, last: Blank) -> QuerySet[PlayedMove, Any]:
    """Reads plain rows, which are quicker than models, since every move needs them."""
    moves = PlayedMove.objects.filter(match=match_id, number__gt=after, number__lte=last)
    return moves.values_list(*_SHOWN, named=True)


def log_after(match: Match, viewer: Seat | None, ply: int) -> list[LogLine]:
    return [log_line(match, viewer, row, row.number) for row in _entries(match.pk, ply, match.ply)]


@prepared
def _latest_of(seat: Blank, match_id: Blank) -> QuerySet[PlayedMove, Any]:
    moves = PlayedMove.objects.filter(match=match_id, seat=seat).order_by("-number")
    return moves.values_list(*_SHOWN, named=True)[:LOG_LENGTH]


def latest_log(match: Match, viewer: Seat | None) -> list[LogLine]:
    """Lists the newest first. Where all play at once, it keeps to the near side's moves."""
    if match.takes_turns:
        return log_after(match, viewer, match.ply - LOG_LENGTH)[::-1]
    rows = _latest_of((viewer or match.seating[0]).pk, match.pk)
    return [log_line(match, viewer, row, row.number) for row in rows]


@dataclass(frozen=True)
class Absence:
    """What happened since a player last looked."""

    from_step: int
    summary: str


def since_own_move(log: list[LogLine]) -> list[LogLine]:
    """Cuts a log down to what followed the viewer's last move that was not automatic."""
    return list(takewhile(lambda line: line.automatic or not line.near, reversed(log)))[::-1]


def moves_since_own(seat: Seat) -> list[LogLine]:
    match = seat.match
    own = match.moves.filter(seat=seat, automatic=False).order_by("-number").values("number")[:1]
    later = match.moves.filter(number__gt=Coalesce(Subquery(own), 0))
    rows = later.values_list(*_SHOWN, named=True)
    return [log_line(match, seat, cast(PlayedMove, row), row.number) for row in rows]


class Moved(NamedTuple):
    card: str
    near: bool  # by the player at the bottom of the screen


def changed_cards(match: Match, seat: Seat, latest: list[LogLine]) -> frozenset[Moved]:
    """Finds the cards that have moved since this player's last move. `latest` ends the log."""
    lines = since_own_move(latest)
    if len(lines) == len(latest) < match.ply:
        lines = moves_since_own(seat)
    return frozenset(Moved(line.card, line.near) for line in _not_undone(lines))


def _not_undone(lines: list[LogLine]) -> list[LogLine]:
    kept: list[LogLine] = []
    for line in lines:
        kept = kept[:-1] if line.text == UNDO else [*kept, line]
    return kept


def absence_of(seat: Seat, seen_ply: int | None = None) -> Absence | None:
    match, seen = seat.match, seat.seen_ply if seen_ply is None else seen_ply
    if not seat.opponent or match.kind == Match.Kind.DEVICE or seen >= match.ply:
        return None
    missed = since_own_move(log_after(match, seat, max(seen, match.ply - MOST_SUMMED_UP)))
    if not missed:
        return None
    before = match.moves.filter(number=missed[0].number - 1).values_list("step", flat=True)
    return Absence(min(before.first() or 0, match.step), _sum_up(match, missed))


def _sum_up(match: Match, lines: list[LogLine]) -> str:
    turns = [list(turn) for _, turn in groupby(lines, key=lambda line: line.near)]
    skipped = sum(
        len(turn) > 1 and all(line.automatic and not is_play(line.text) for line in turn)
        for turn in turns
    )
    parts, plays = [], [line for line in _not_undone(lines) if is_play(line.text)]
    for who in dict.fromkeys(line.who for line in lines):
        if count := sum(line.who == who for line in plays):
            made = wordings("{player} made {count} play.", "{player} made {count} plays.")
            parts.append(Message(*made, player=who, count=count))
    if skipped:
        parts.append(Message(*match.nearest_rules.about.skipped_turns, count=skipped))
    return in_turn(*parts) or f"{say(lines[-1].message)}."
