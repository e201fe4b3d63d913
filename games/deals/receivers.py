from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from accounts.models import User
from games.deals.queries import streaks
from games.matches import signals
from games.models import Match
from games.rules import Message


@receiver(signals.feats_wanted)
def tell_of_the_streak(match: Match, player: User, **kwargs: Any) -> str:
    is_todays = match.event and match.event.day == timezone.localdate()
    if not is_todays or (days := streaks.daily_streak(player)) < 2:
        return ""
    return Message(
        "You have played the daily deal {count} day in a row.",
        "You have played the daily deal {count} days in a row.",
        count=days,
    )
