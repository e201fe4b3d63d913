"""A link by which a player shows a finished match to anyone, for as long as they like."""

from accounts.models import User
from accounts.models.door import new_token
from games.matches.actions.changes import Refused, own_seat
from games.matches.queries import access
from games.models import Match
from games.rules import Message


def share(match: Match, user: User) -> None:
    seat = own_seat(match, user)
    if not access.may_be_shared(match):
        raise Refused(Message("A match with a child in it can't be shared."))
    if not access.deal_is_revealed(match):
        raise Refused(Message("A replay can be shared once its deal is no longer being played."))
    match.seats.filter(pk=seat.pk, share_token="").update(share_token=new_token())


def stop_sharing(match: Match, user: User) -> None:
    own_seat(match, user)
    match.seats.filter(user=user).update(share_token="")
