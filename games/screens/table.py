"""The page round a match's board."""

from dataclasses import dataclass
from datetime import datetime

from games.models import Match, Seat
from games.queries.access import Visitor
from games.queries.log import absence_of
from games.screens.board import Board, board_for
from games.screens.chat import Chat, chat_for
from games.screens.felt import stylesheet_of
from games.screens.keys import Keys, keys_for
from games.screens.side import Side, side_for


@dataclass(frozen=True)
class Invite:
    """What a host sees while waiting."""

    link: str
    is_challenge: bool
    is_in_lobby: bool
    expires_at: datetime


@dataclass(frozen=True)
class Table:
    id: str
    title: str
    game: str
    stylesheet: str
    is_seated: bool
    new_deal: dict[str, str]  # the fields that ask for one, in a game played alone
    board: Board
    invite: Invite | None
    side: Side
    chat: Chat | None
    keys: list[Keys]


def table_for(match: Match, seat: Seat | None, viewer: Visitor, picked: str, link: str) -> Table:
    """`link` is the invitation's whole address."""
    board = board_for(match, seat, picked, absence=absence_of(seat) if seat else None)
    game, other = match.get_game_display(), seat.opponent if seat else None
    invite = Invite(link, bool(match.invited_id), match.kind == Match.Kind.LOBBY, match.expires_at)
    new_deal = {"game": match.game, "instead_of": match.pk, **match.options}
    return Table(
        id=match.pk,
        title=f"Against {other.name}" if other else game,
        game=game,
        stylesheet=stylesheet_of(match.game),
        is_seated=bool(seat),
        new_deal=new_deal if seat and match.is_solo else {},
        board=board,
        invite=invite if match.is_waiting else None,
        side=side_for(match, seat, viewer),
        chat=chat_for(seat) if seat and match.is_between_people else None,
        keys=keys_for(board.felt) if board.felt else [],
    )
