from django.db import transaction

from accounts.models import User
from common.rates import Rate
from games import live
from games.matches import signals
from games.matches.actions.changes import Refused, own_seat
from games.matches.queries import chat
from games.models import ChatMessage, Match

MESSAGES = Rate("%d message", "%d messages", 20, "minute")


@transaction.atomic
def say(match: Match, user: User, text: str) -> None:
    seat = own_seat(match, user)
    if reason := chat.why_closed(seat):
        raise Refused(reason)
    MESSAGES.spend(user.pk)
    mark_read(match.pk, user, match.messages.create(seat=seat, text=text).pk)
    live.announce_to_players(match, "chat")
    signals.message_sent.send(Match, writer=seat)


def mark_read(match_id: str, user: User, message_id: int) -> None:
    """Marks this message of the match as read, and all before it."""
    if ChatMessage.objects.filter(match=match_id, pk=message_id).exists():
        behind = user.seats.filter(match=match_id, read_message__lt=message_id)
        behind.update(read_message=message_id)
        signals.messages_read.send(Match, user=user, match_id=match_id)
