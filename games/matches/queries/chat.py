from django.db.models import QuerySet

from accounts.models import User
from games.models import ChatMessage, Seat
from games.rules import Message

SHOWN = 100


def why_closed(seat: Seat) -> str:
    """Says why this player can't write in this match, or nothing if they can."""
    if not (seat.match.is_between_people and seat.opponent):
        return Message("There is nobody here to chat with.")
    player, other = seat.user, seat.opponent.user
    assert player
    assert other
    if player.chat_off:
        return Message("You have switched chat off in your preferences.")
    if player.is_muted:
        return Message("A moderator has muted you. You can still play.")
    # A guest can be sure of who invited them only in a private match.
    with_stranger = seat.match.public and (player.is_guest or other.is_guest)
    if other.chat_off or not other.is_active or with_stranger or player.keeps_apart_from(other):
        return Message("Chat is off in this match.")
    return ""


def conversation(seat: Seat) -> list[ChatMessage]:
    if seat.user and seat.user.chat_off:
        return []
    messages = seat.match.messages.exclude(text="").select_related("seat__user").order_by("-pk")
    return list(messages[:SHOWN])[::-1]


def unread(reader: User, match_id: str) -> QuerySet[ChatMessage]:
    read_up_to = reader.seats.filter(match=match_id).values("read_message")[:1]
    later = ChatMessage.objects.filter(match=match_id, hidden=False, pk__gt=read_up_to)
    return later.none() if reader.chat_off else later
