from django.db import transaction

from accounts.models import User
from accounts.rates import Rate
from games import live
from games.actions.changes import Refused, own_seat
from games.models import Match
from games.queries import chat

MESSAGES = Rate("messages", 20, "minute")


@transaction.atomic
def say(match: Match, user: User, text: str) -> None:
    seat = own_seat(match, user)
    if reason := chat.why_closed(seat):
        raise Refused(reason)
    MESSAGES.spend(user.pk)
    match.messages.create(seat=seat, text=text)
    live.announce_to_players(match, "chat")
