"""A replay's board, and the list of moves beside it."""

from dataclasses import dataclass, replace
from typing import ClassVar

from django.urls import reverse
from django.utils.safestring import SafeString

from games.matches.queries import access, history
from games.matches.queries.log import LogLine
from games.matches.queries.replay import Replay
from games.matches.queries.results import about_help, name_for, result_in_full
from games.matches.screens.felt import Felt, felt_for
from games.matches.screens.markup import Link, address, attributes
from games.models import Match, Seat
from games.rules import Message


@dataclass(frozen=True)
class ReplayBoard:
    page: ClassVar[str] = "games/replay.html"
    template: ClassVar[str] = "matches/replay/board.html"

    url: str
    step: int
    last: int
    felt: Felt
    latest: LogLine | None
    motion: SafeString  # the attributes from which the latest move is animated
    result: str
    back: int
    forward: int
    turn_back: int
    turn_forward: int


@dataclass(frozen=True)
class Stretch:
    after: int  # this many moves come before it
    following: int | None
    log: list[LogLine]


def replay_board(replay: Replay, url: str, side: Seat | None = None) -> ReplayBoard:
    match, seat, latest = replay.match, replay.seat, replay.latest
    return ReplayBoard(
        url,
        replay.step,
        match.step,
        felt_for(match, seat, history.position_at(match, replay.step), in_play=False, side=side),
        latest,
        attributes(latest.motion if latest else {}),
        result_in_full(match, seat) if replay.step == match.step else "",
        replay.back,
        replay.forward,
        replay.turn_back,
        replay.turn_forward,
    )


def stretch_of(replay: Replay) -> Stretch:
    return Stretch(replay.listed_after, replay.listed_next, replay.log)


@dataclass(frozen=True)
class Beside:
    """What stands beside a replay. Whoever came by a shared link gets no way on to the match."""

    link: str = ""  # that a friend could open
    table_url: str = ""
    record_url: str = ""
    share_url: str = ""
    is_shared: bool = False
    note: str = ""
    review_url: str = ""
    why_no_review: str = ""
    about_help: str = ""
    sides: tuple[Link, ...] = ()  # the same replay from each seat


def sides_of(match: Match, viewer: Seat | None, url: str) -> tuple[Link, ...]:
    """Where each rival is only a small picture, a replay can be had from any seat."""
    seats = () if match.takes_turns else match.seating
    return tuple(Link(name_for(each, viewer), f"{url}{each.number}/") for each in seats)


def beside(match: Match, seat: Seat | None) -> Beside:
    revealed = access.deal_is_revealed(match)
    why_not = access.why_no_review(match)
    shown = Beside(
        address(match, "replay"),
        address(match, "table"),
        address(match, "record") if revealed else "",
        review_url="" if why_not else address(match, "review"),
        why_no_review=why_not,
        about_help=about_help(match),
        sides=sides_of(match, seat, address(match, "replay")),
    )
    if match.public or not seat:
        return shown
    own = (each.share_token for each in match.seating if each.user_id == seat.user_id)
    if token := max(own):
        link = reverse("shared_replay", args=[token])
        note = Message(
            "Anyone with this link can watch. It shows no chat, and names nobody but you."
        )
        note = (
            note
            if revealed
            else Message("This link is paused while its deal is being played again.")
        )
        return replace(
            shown, link=link, share_url=address(match, "share"), is_shared=True, note=note
        )
    note = Message("This link works only for the players.")
    if match.season_id:
        note = Message("This link works only for the players and their club.")
    may_share = revealed and access.may_be_shared(match)
    return replace(shown, share_url=address(match, "share") if may_share else "", note=note)
