from django.db import transaction

from accounts.models import User
from games.matches.actions.changes import changing, playing_seat
from games.matches.queries import tips
from games.models import Match


def note_as_said(match: Match, user: User, tip: str) -> None:
    """The player has moved with this tip on show."""
    topic = tips.topic(match.game)
    for seat in match.seating:  # whose users the reply will be made from
        if seat.user and seat.user == user and tip in tips.still_to_come(seat):
            seat.user.remember(topic, [*seat.user.last_choices.get(topic, []), tip])


@transaction.atomic
def stop(match_id: str, user: User) -> Match:
    User.objects.filter(pk=user.pk).update(no_tips=True)
    with changing(match_id) as match:
        playing_seat(match, user)
    return match
