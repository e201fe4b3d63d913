"""How much the site is played, week by week."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any

from django.db.models import Count, QuerySet
from django.db.models.functions import TruncWeek
from django.utils import timezone

from accounts import policy
from games.models import Match, Seat

DEALT = (Match.Status.PLAYING, Match.Status.OVER)


@dataclass(frozen=True)
class Week:
    monday: date
    sign_ups: int
    players: int  # in that week's matches, guests too
    matches: int


def latest(count: int) -> list[Week]:
    """Lists this week first, in the reader's time zone. A match counts when it was set up."""
    today = timezone.localdate()
    mondays = [today - timedelta(days=today.weekday(), weeks=ago) for ago in range(count)]
    since = timezone.make_aware(datetime.combine(mondays[-1], time()))

    def by_week(rows: QuerySet[Any], when: str, counted: str) -> dict[date, int]:
        weeks = rows.filter((f"{when}__gte", since)).values_list(TruncWeek(when)).order_by()
        return {week.date(): n for week, n in weeks.annotate(n=Count(counted, distinct=True))}

    dealt = Match.objects.filter(status__in=DEALT, spare_of="")
    columns = (
        by_week(policy.members().filter(closed_at=None), "date_joined", "pk"),
        by_week(Seat.objects.filter(match__in=dealt), "match__created_at", "user"),
        by_week(dealt, "created_at", "pk"),
    )
    return [Week(monday, *(each.get(monday, 0) for each in columns)) for monday in mondays]
