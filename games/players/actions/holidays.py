"""Holiday mode. Starting one moves the player's deadlines on; coming back early moves them back."""

import math
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import live
from games.matches.actions import clocks
from games.matches.actions.changes import Refused, changing, lock_users
from games.matches.queries import matches
from games.models import Holiday
from games.rules import Message


@transaction.atomic
def start(user: User, days: int) -> None:
    (user,), now = lock_users(user), timezone.now()
    if user.is_on_holiday:
        raise Refused(Message("You are on holiday already."))
    if days > (left := holiday_days_left(user)):
        raise Refused(
            Message(
                "You have {count} of this year's {allowance} holiday days left.",
                "You have {count} of this year's {allowance} holiday days left.",
                count=left,
                allowance=Holiday.DAYS_A_YEAR,
            )
        )
    user.holiday_until = now + timedelta(days=days)
    user.holidays.create(starts_at=now, ends_at=user.holiday_until)
    _move_deadlines(user, timedelta(days=days))


@transaction.atomic
def end(user: User) -> None:
    (user,), now = lock_users(user), timezone.now()
    if user.holiday_until and user.is_on_holiday:
        unused, user.holiday_until = user.holiday_until - now, None
        user.holidays.filter(ends_at__gt=now).update(ends_at=now)
        _move_deadlines(user, -unused)


def _move_deadlines(user: User, by: timedelta) -> None:
    user.save(update_fields=["holiday_until"])
    live.announce_person(user)
    for match_id in matches.unfinished(user).order_by("match").values_list("match", flat=True):
        with changing(match_id) as match:
            if match.deadline and match.seat_to_move.user_id == user.pk:
                clocks.move_deadline(match, by)


SECOND_THOUGHTS = timedelta(hours=1)  # of holiday that is not counted


def holiday_days_left(user: User) -> int:
    """The allowance is for any twelve months. The time taken is added up, then rounded up."""
    recent = user.holidays.filter(ends_at__gt=timezone.now() - timedelta(days=365))
    used = sum((each.ends_at - each.starts_at for each in recent), -SECOND_THOUGHTS)
    return max(Holiday.DAYS_A_YEAR - math.ceil(used / timedelta(days=1)), 0)
