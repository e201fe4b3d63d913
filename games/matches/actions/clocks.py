"""A turn's deadline."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.matches import signals
from games.matches.actions.changes import Refused, changing, own_seat, playing_seat
from games.matches.queries import access
from games.models import Match, Notice, Season
from games.rules import Message

MORE_TIME = timedelta(days=1)
MOST_TIME = timedelta(days=60)
ONE_GIFT_EVERY = timedelta(seconds=10)  # so that a double tap gives one


def begin_turn(match: Match) -> None:
    now = match.turn_began_at = timezone.now()
    player = match.seat_to_move.user
    if not (player and match.is_between_people):
        return
    if match.days_a_turn:
        start = max(now, player.holiday_until or now)
        match.deadline, match.reminded = start + timedelta(days=match.days_a_turn), False
    signals.news.send(Match, user=player, kind=Notice.Kind.TURN, match=match)


def give_more_time(match_id: str, user: User) -> Match:
    with changing(match_id) as match:
        if playing_seat(match, user).is_to_move or not match.deadline:
            raise Refused(
                Message("You can give more time only while your opponent's clock is running.")
            )
        if match.deadline + MORE_TIME > timezone.now() + MOST_TIME:
            raise Refused(
                Message(
                    "A clock holds at most {count} day.",
                    "A clock holds at most {count} days.",
                    count=MOST_TIME.days,
                )
            )
        seat = own_seat(match, user)
        if not access.may_give_a_day(seat):
            raise Refused(
                Message(
                    "In a season you can give {count} day a match, and no more.",
                    "In a season you can give {count} days a match, and no more.",
                    count=Season.MOST_DAYS_GIVEN,
                )
            )
        gifts = seat.gifts.filter(kind=Notice.Kind.MORE_TIME)
        if gifts.filter(created_at__gt=timezone.now() - ONE_GIFT_EVERY).exists():
            raise Refused(
                Message("You have just given them a day. To give another, wait a moment.")
            )
        move_deadline(match, MORE_TIME)
        seat.days_given += 1
        seat.save(update_fields=["days_given"])
        signals.time_given.send(Match, giver=seat)
    return match


def move_deadline(match: Match, by: timedelta) -> None:
    """If time is no longer running out, the reminder is taken back, and will come again."""
    assert match.deadline
    match.deadline += by
    if match.reminded:
        match.reminded = False
        if match.remind_at and match.remind_at <= timezone.now():
            match.reminded = True
        else:
            match.notices.filter(kind=Notice.Kind.REMINDER).update(kind=Notice.Kind.TURN)
