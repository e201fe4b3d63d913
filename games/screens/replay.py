"""A replay's board, and the list of moves beside it."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from games.queries import history
from games.queries.log import LogLine
from games.queries.replay import Replay
from games.queries.results import result_in_full
from games.screens.felt import Felt, felt_for
from games.screens.markup import attributes


@dataclass(frozen=True)
class ReplayBoard:
    match_id: str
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


def replay_board(replay: Replay) -> ReplayBoard:
    match, seat, latest = replay.match, replay.seat, replay.latest
    return ReplayBoard(
        match.pk,
        replay.step,
        match.step,
        felt_for(match, seat, history.position_at(match, replay.step), in_play=False),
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
