"""Tells open pages what has changed. A page fetches that, unless it came with the message."""

import asyncio
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction
from django.db.models import Q

from accounts.models import User
from games.models import Match, Seat

logger = logging.getLogger(__name__)

LOBBY = "lobby"
SHUT_OUT = "shut-out"  # the topic after which a user's sockets close
RECENT_MATCHES = 20

News = Mapping[str, Mapping[str, Any]]  # a message for each group

_loop: asyncio.AbstractEventLoop | None = None
_held: ContextVar[list[News] | None] = ContextVar("held", default=None)


def send_from(loop: asyncio.AbstractEventLoop) -> None:
    """Channel layers stall or reconnect unless they are always used from one event loop."""
    global _loop
    _loop = loop


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def announce(news: News) -> None:
    """Send each group its message after commit, without waiting and without ever failing."""

    def send() -> None:
        if (held := _held.get()) is None:
            _send_soon([news], {})
        else:
            held.append(news)

    transaction.on_commit(send, robust=True)


@contextmanager
def with_boards() -> Iterator[dict[int, bytes]]:
    """Holds back what is announced within, to send it with the boards put here, by user id."""
    held, boards = list[News](), dict[int, bytes]()
    holding = _held.set(held)
    try:
        yield boards
    finally:
        _held.reset(holding)
        _send_soon(held, {user_group(user): board for user, board in boards.items()})


def announce_match(match: Match) -> None:
    message: dict[str, Any] = {"topic": "match", "id": match.pk}
    message |= {"ply": match.ply, "revision": match.revision}
    # A turn can come straight back to the same player, when the other's is skipped.
    message["began"] = match.turn_began_at.isoformat() if match.turn_began_at else ""
    if match.latest_change and match.is_playing:
        message["change"] = match.latest_change
    news = {f"match.{match.pk}": message | {"turn": "watching" if match.is_playing else "over"}}
    for seat in match.seating:
        if seat.user_id and (seat.is_to_move or user_group(seat.user_id) not in news):
            news[user_group(seat.user_id)] = message | {"turn": seat.whose_turn}
    if match.invited_id and len(match.seating) == 1:
        news[user_group(match.invited_id)] = {"topic": "inbox"}
    announce(news)


def announce_to_players(match: Match, topic: str) -> None:
    users = (seat.user_id for seat in match.seating if seat.user_id)
    announce({user_group(user): {"topic": topic, "id": match.pk} for user in users})


def announce_standings(event_id: str) -> None:
    announce({f"event.{event_id}": {"topic": "standings"}})


def announce_club(club_id: str) -> None:
    announce({f"club.{club_id}": {"topic": "club"}})


def announce_inbox(user_id: int) -> None:
    announce({user_group(user_id): {"topic": "inbox"}})


def announce_person(user: User) -> None:
    """Their name has changed, or what they may say. Tells the pages that are likely to show it.

    A table of an older match finds out when it next asks for its board.
    """
    latest = user.seats.exclude(result="").order_by("-pk")[:RECENT_MATCHES]
    ids = [seat.match_id for seat in (*user.seats.filter(result=""), *latest)]
    waiting = Match.objects.filter(Q(pk__in=ids) | Q(invited=user), status=Match.Status.WAITING)
    seated = Seat.objects.filter(match__in=[*ids, *waiting]).values_list("user", flat=True)
    users = {user.pk, *seated, *waiting.values_list("invited", flat=True)}
    groups = [*map(user_group, filter(None, users)), *(f"match.{pk}" for pk in ids)]
    if Match.objects.filter(pk__in=ids, kind=Match.Kind.LOBBY, ended_at=None).exists():
        groups.append(LOBBY)
    announce({group: {"topic": "people"} for group in groups})
    for event_id in user.entries.filter(event__closed=False).values_list("event", flat=True):
        announce_standings(event_id)
    for club_id in user.memberships.values_list("club", flat=True):
        announce_club(club_id)


def shut_out(user_id: int, *, reload: bool = True) -> None:
    """Close a user's sockets. Those whose session still holds will connect again."""
    announce({user_group(user_id): {"topic": SHUT_OUT, "reload": reload}})


def _send_soon(news: list[News], boards: Mapping[str, bytes]) -> None:
    # A process with no loop, such as a shell, says nothing: pages catch up by themselves.
    if _loop and news:
        asyncio.run_coroutine_threadsafe(_send(news, boards), _loop)


async def _send(news: list[News], boards: Mapping[str, bytes]) -> None:
    layer: Any = get_channel_layer()
    try:
        for group, message in (item for each in news for item in each.items()):
            board = boards.get(group) if message["topic"] == "match" else None
            await layer.group_send(
                group, {"type": "announce", "message": dict(message), "board": board}
            )
    except Exception as error:
        logger.warning("A change could not be announced: %s", error)
