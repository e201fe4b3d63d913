"""What happens to a match when its time comes, whether or not anyone is looking."""

import logging
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.actions import endings, notices, play
from games.actions.changes import changing
from games.models import Match, Notice, Pulse
from games.queries import history

logger = logging.getLogger(__name__)

OUTAGE = timedelta(seconds=60)  # a gap in the pulse that is longer than this


def attend(due: Match) -> None:
    now = timezone.now()
    with changing(due.pk) as match:
        if match.is_waiting and match.expires_at <= now:
            endings.cancel(match, Match.Ending.EXPIRED)
        elif match.is_playing and match.deadline and match.deadline <= now:
            _time_out(match)
        elif match.is_playing and match.remind_at and match.remind_at <= now:
            match.reminded = True
            if player := match.seat_to_move.user:
                notices.notify(player, Notice.Kind.REMINDER, match)
        elif match.is_playing and match.wake_at and match.wake_at <= now:
            play.move_on(match)


def clocks_are_true() -> bool:
    """False from the start of an outage until `beat` has made up for it."""
    return Pulse.objects.filter(at__gt=timezone.now() - OUTAGE).exists()


@transaction.atomic
def beat() -> None:
    """Note that the site is up. If it has been down, add that time to every running clock."""
    now = timezone.now()
    pulse, _ = Pulse.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
    if (gap := now - pulse.at) > OUTAGE:
        running = Match.objects.filter(status=Match.Status.PLAYING, deadline__isnull=False)
        count = running.update(deadline=F("deadline") + gap, revision=F("revision") + 1)
        logger.info("The site was down for %s. That was added to %d clocks.", gap, count)
    pulse.at = max(now, pulse.at)
    pulse.save()


def _time_out(match: Match) -> None:
    late = match.seat_to_move
    if late.opponent and history.has_moved(match, late.pk):
        endings.end(match, Match.Ending.TIMEOUT, late.opponent.number)
    else:
        endings.end(match, Match.Ending.VOID, None)
