from django.db import transaction

from accounts.models import User
from common.rates import Rate
from games import live
from games.actions import notices
from games.actions.changes import Refused, own_seat
from games.models import Match, Message
from games.queries import chat

MESSAGES = Rate("messages", 20, "minute")


@transaction.atomic
def say(match: Match, user: User, text: str) -> None:
    seat = own_seat(match, user)
    if reason := chat.why_closed(seat):
        raise Refused(reason)
    MESSAGES.spend(user.pk)
    mark_read(match.pk, user, match.messages.create(seat=seat, text=text).pk)
    live.announce_to_players(match, "chat")
    notices.flag_message(seat)


def mark_read(match_id: str, user: User, message_id: int) -> None:
    """Marks this message of the match as read, and all before it."""
    if Message.objects.filter(match=match_id, pk=message_id).exists():
        behind = user.seats.filter(match=match_id, read_message__lt=message_id)
        behind.update(read_message=message_id)
        notices.unflag_messages(user, match_id)
