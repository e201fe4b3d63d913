from games.models import Message, Seat

SHOWN = 100


def why_closed(seat: Seat) -> str:
    """Why this player can't write in this match; empty if they can."""
    if not (seat.match.is_between_people and seat.opponent):
        return "There is nobody here to chat with."
    return ""


def conversation(seat: Seat) -> list[Message]:
    messages = seat.match.messages.select_related("seat__user").order_by("-pk")
    return list(messages[:SHOWN])[::-1]
