from games.models.chat import ChatMessage
from games.models.club import Club, Member
from games.models.event import Entrant, Event
from games.models.match import Match, Unreplayable
from games.models.moderation import AuditEntry, Report
from games.models.move import PlayedMove
from games.models.notice import Notice
from games.models.push import Push
from games.models.rating import Rating
from games.models.reaction import Reaction
from games.models.search import Search
from games.models.season import Fixture, Season, SeasonPlayer
from games.models.seat import Seat
from games.models.shelf import Shelf
from games.models.time import Holiday, Pulse

__all__ = [
    "AuditEntry",
    "ChatMessage",
    "Club",
    "Entrant",
    "Event",
    "Fixture",
    "Holiday",
    "Match",
    "Member",
    "Notice",
    "PlayedMove",
    "Pulse",
    "Push",
    "Rating",
    "Reaction",
    "Report",
    "Search",
    "Season",
    "SeasonPlayer",
    "Seat",
    "Shelf",
    "Unreplayable",
]
