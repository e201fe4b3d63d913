"""All that the board of a match shows to one viewer. It never holds an unseen card."""

import zlib
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.utils import timezone

from games.bots.catalogue import BOTS
from games.models import Match, Search, Seat, Unreplayable
from games.queries import access, players, verdict
from games.queries.felt import Felt
from games.queries.log import Absence, LogLine, log_after
from games.queries.results import name_for, result_in_words
from games.rules import Move, View

LOG_LENGTH = 16


@dataclass
class Board:
    match: Match
    seat: Seat | None  # the viewer's
    felt: Felt | None = None  # None before the deal, and if the match can't be read
    log: list[LogLine] = field(default_factory=list)  # newest first
    refusal: str = ""  # why the viewer's last action was not made
    absence: Absence | None = None
    advice: str = ""
    hint: Move | None = None
    outlook: Search | None = None  # the solver's answer, if it was asked about this position
    trouble: str = ""
    can_finish: bool = False
    is_dead_end: bool = False
    is_full: bool = False

    @property
    def turn(self) -> str:
        if self.seat:
            return self.seat.whose_turn
        return "watching" if self.match.is_playing else "over"

    @property
    def stamp(self) -> str:
        return stamp_of(self.match, self.seat)

    @property
    def headline(self) -> str:
        match = self.match
        if not match.is_playing:
            return result_in_words(match, self.seat)
        if match.is_solo:
            return f"{match.step} move{'s' * (match.step != 1)}"
        name = name_for(match.seat_to_move, self.seat)
        return "Your turn" if name == "You" and self.turn == "you" else f"{name}'s turn"

    @property
    def can_undo(self) -> bool:
        return self.turn == "you" and self.match.step > self.match.undo_to

    @property
    def can_hint(self) -> bool:
        seat = self.seat
        return bool(seat and (seat.coached or seat.match.is_solo) and not access.why_no_hints(seat))

    @property
    def can_go_back(self) -> bool:
        found = self.outlook.found if self.outlook and self.outlook.is_done else {}
        return found.get("won") not in (None, self.match.step)

    @property
    def can_restart(self) -> bool:
        return not access.is_in_open_event(self.match)

    @property
    def has_review(self) -> bool:
        return bool(BOTS[self.match.game].reviewer)

    @property
    def can_redo(self) -> bool:
        return self.turn == "you" and self.match.step < self.match.redo_to

    @property
    def playing_time(self) -> timedelta:
        since = timezone.now() - (self.match.clock_read_at or timezone.now())
        running = self.match.is_playing and timedelta() < since < timedelta(seconds=30)
        counted: timedelta = self.match.playing_time
        return counted + since if running else counted

    @property
    def remarks(self) -> list[str]:
        return verdict.remarks(self.match, self.seat)

    @property
    def rematch_label(self) -> str:
        return verdict.rematch_label(self.match, self.seat) if self.seat else ""

    @property
    def has_standings(self) -> bool:
        event, player = self.match.event, self.seat and self.seat.user
        return bool(event and (not player or access.may_see_event(event, player)))

    @property
    def people(self) -> str:
        return _people(self.match)

    @property
    def score(self) -> players.Score | None:
        """The running score between the viewer and their opponent."""
        seat = self.seat
        if seat and seat.user and seat.opponent and self.match.is_between_people:
            return players.score(seat.user, against=seat.opponent.user)
        return None


def board_for(match: Match, seat: Seat | None, picked: str = "", refusal: str = "") -> Board:
    board = Board(match, seat, refusal=refusal)
    if not match.has_begun:
        return board
    try:
        rules, state = match.rules, match.position
    except Unreplayable as error:
        board.trouble = trouble_with(error)
        return board
    board.felt = felt_for(match, seat, state, in_play=match.is_playing)
    board.felt.picked, board.felt.far_is_here = picked, _has_company(seat)
    board.log = log_after(match, seat, match.ply - LOG_LENGTH)[::-1]
    if board.turn == "you":
        finish = rules.finish(state)
        board.is_full = not match.has_room()
        board.can_finish = bool(finish) and match.has_room(len(finish))
        board.is_dead_end = not finish and rules.is_dead_end(state)
        _add_help(board, board.felt.view)
    return board


def _add_help(board: Board, view: View) -> None:
    match, give_hint = board.match, BOTS[board.match.game].hint
    if give_hint and match.seat_to_move.advised_at == match.ply:
        hint = give_hint(view)
        board.hint = hint.move if hint else None
        board.advice = hint.reason if hint else "There is no useful move left."
    if match.helped and match.is_solo:
        board.outlook = match.searches.filter(kind=Search.Kind.OUTLOOK, ply=match.ply).first()


def stamp_of(match: Match, seat: Seat | None) -> str:
    """Changes whenever the board would."""
    company = "together" if _has_company(seat) else "apart"
    rematch = match.rematch.status if match.rematch else ""
    closed = "closed" if match.is_over and match.event and match.event.closed else ""
    return f"{match.revision}-{company}-{_people(match)}-{rematch}{closed}"


def _people(match: Match) -> str:
    """Changes with what the table shows of its players."""
    users = [seat.user for seat in match.seating if seat.user]
    shown = [(str(user), user.is_muted, user.chat_off, user.is_on_holiday) for user in users]
    return f"{zlib.crc32(repr(shown).encode()):x}"


def _has_company(seat: Seat | None) -> bool:
    return bool(seat and seat.match.is_between_people and seat.opponent and seat.opponent.is_here)


def trouble_with(error: Unreplayable) -> str:
    return f"This match can't be shown or replayed: {error}."


def felt_for(match: Match, seat: Seat | None, state: Any, *, in_play: bool) -> Felt:
    near = seat or match.seating[0]
    view = match.rules.view(state, near.number if seat else None)
    felt = Felt(match.game, view if in_play else view.at_rest(), near.name)
    if seat and seat.user and seat.user.is_guest:
        felt.near = name_for(seat, seat)  # they never chose a name, and wouldn't know it
    if far := near.opponent:
        felt.far = far.name
        felt.near_is_coached, felt.far_is_coached = near.has_had_a_coach, far.has_had_a_coach
    return felt
