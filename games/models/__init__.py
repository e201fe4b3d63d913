from games.models.chat import Message
from games.models.match import Match, Unreplayable
from games.models.move import Move
from games.models.notice import Notice
from games.models.rating import Rating
from games.models.seat import Seat
from games.models.time import Holiday, Pulse

__all__ = [
    "Holiday",
    "Match",
    "Message",
    "Move",
    "Notice",
    "Pulse",
    "Rating",
    "Seat",
    "Unreplayable",
]
