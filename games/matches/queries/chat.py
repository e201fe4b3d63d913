from django.db.models import Q, QuerySet

from accounts.models import User
from games.models import ChatMessage, Seat
from games.rules import Message

SHOWN = 100


def why_closed(seat: Seat) -> str:
    """Says why this player can't write in this match, or nothing if they can."""
    player = seat.user
    assert player
    if not (seat.match.is_between_people and any(each.user for each in seat.rivals)):
        return Message("There is nobody here to chat with.")
    if not seat.match.has_begun:
        return Message("Chat opens when the match begins.")
    if player.chat_off:
        return Message("You have switched chat off in your preferences.")
    if player.is_muted:
        return Message("A moderator has muted you. You can still play.")
    return "" if readers(seat) else Message("Chat is off in this match.")


def readers(writer: Seat) -> list[Seat]:
    """Lists those whom this player's messages reach."""
    match = writer.match
    assert writer.user
    # A guest can be sure of who invited them only in a private match.
    if match.public and any(seat.user and seat.user.is_guest for seat in match.seating):
        return []
    apart = set(writer.user.kept_apart().filter(seats__match=match))
    return [
        seat
        for seat in writer.rivals
        if seat.user and seat.user.is_active and not (seat.user.chat_off or seat.user in apart)
    ]


def _shown_to(reader: User, match_id: str) -> QuerySet[ChatMessage]:
    """At a table of several, two who keep apart can each still write to the rest."""
    said = ChatMessage.objects.filter(match=match_id)
    kept_apart = Q(match__turn__isnull=True, seat__user__in=reader.kept_apart())
    return said.none() if reader.chat_off else said.exclude(kept_apart)


def conversation(seat: Seat) -> list[ChatMessage]:
    assert seat.user
    messages = _shown_to(seat.user, seat.match_id).exclude(text="").select_related("seat__user")
    return list(messages.order_by("-pk")[:SHOWN])[::-1]


def unread(reader: User, match_id: str) -> QuerySet[ChatMessage]:
    read_up_to = reader.seats.filter(match=match_id).values("read_message")[:1]
    return _shown_to(reader, match_id).filter(hidden=False, pk__gt=read_up_to)
