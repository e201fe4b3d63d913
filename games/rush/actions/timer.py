"""The rests that the match makes for its players, and the time after which it makes them all."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.matches.actions import endings, play
from games.matches.actions.beginning import begin, begin_if_ready
from games.matches.actions.changes import changing, lock_matches
from games.matches.actions.entries import Entries
from games.models import Match, Pulse, Unreplayable
from games.rules import View
from games.rules.moves import REST
from games.rules.view import Activity
from games.rush import queries
from games.rush.actions import computers

QUIET = timedelta(seconds=60)  # with no useful move
QUIET_FOR_THE_LAST = timedelta(seconds=30)  # when all but one are resting or stuck
NOTICE = timedelta(seconds=5)  # The shorter limit never ends a game without a countdown.
OUTAGE = timedelta(seconds=2.5)  # The pulse beats every second.
TIME_TO_RECONNECT = timedelta(seconds=5)
LOOK_AGAIN = timedelta(seconds=0.5)


def move_on(entries: Entries) -> View:
    """Follows any moves, and says when the match is next due. Returns the table as it then is."""
    match, rules = entries.match, entries.rules
    is_full = match.ply + len(match.seating) >= rules.max_entries
    _rest(entries, range(len(match.seating)) if is_full else match.leavers)
    table = rules.view(entries.position, None)
    if not rules.outcome(entries.position):
        _set_the_timer(match, rules.view(entries.start, None), table)
        computers.pace(entries, table)
        match.wake_at = min(filter(None, [match.time_up_at, *(s.acts_at for s in match.seating)]))
    return table


def _rest(entries: Entries, seats: Iterable[int]) -> None:
    rules = entries.rules
    for seat in seats:
        is_playing = rules.view(entries.position, None).sides[seat].activity is Activity.PLAYING
        if is_playing and not rules.outcome(entries.position):
            entries.play(rules.made_by(REST, seat), automatic=True)


def _set_the_timer(match: Match, before: View, after: View) -> None:
    now, was_up_at = timezone.now(), match.time_up_at
    if not was_up_at or before.counters["useful_moves"] != after.counters["useful_moves"]:
        match.time_up_at = now + _limit(after)
    else:
        changed = was_up_at + _limit(after) - _limit(before)
        match.time_up_at = max(changed, min(was_up_at, now + NOTICE))


def _limit(table: View) -> timedelta:
    playing = sum(side.activity is Activity.PLAYING for side in table.sides)
    return QUIET if playing > 1 else QUIET_FOR_THE_LAST


def attend(due: Match) -> None:
    """Does what time has made due. While the site may be down, time stands still."""
    now = timezone.now()
    pulse = Pulse.objects.filter(pk=Pulse.QUICK, at__gt=now - OUTAGE, at__lt=now + OUTAGE)
    if due.wake_at and not pulse.exists():
        Match.objects.filter(pk=due.pk, revision=due.revision).update(due_at=now + LOOK_AGAIN)
        return
    with changing(due.pk) as match:
        if match.is_playing:
            entries = Entries(match)
            if match.time_up_at and match.time_up_at <= now:
                _rest(entries, range(len(match.seating)))
            else:
                computers.make_a_due_move(entries)
            play.settle(entries)
        elif match.is_waiting and match.wake_at and match.wake_at <= now:
            begin(match)
        elif match.is_waiting and match.expires_at <= now:
            endings.cancel(match, Match.Ending.EXPIRED)


def beat() -> None:
    """Notes that the site is up, and gives back to each race the time in which it was not."""
    if not queries.being_raced().exists():
        return
    with transaction.atomic():
        pulses = Pulse.objects.select_for_update()
        pulse, _ = pulses.get_or_create(pk=Pulse.QUICK, defaults={"at": timezone.now})
        now = timezone.now()
        if abs(gap := now - pulse.at) > OUTAGE:
            waited = queries.being_raced().exclude(status=Match.Status.WAITING, wake_at__gt=now)
            for match_id in lock_matches(waited.values_list("pk", flat=True)):
                with changing(match_id) as match:
                    _make_up_for(match, gap)
        pulse.at = now
        pulse.save()


def _make_up_for(match: Match, gap: timedelta) -> None:
    if match.is_waiting:
        match.wake_at = None
        begin_if_ready(match)
    elif match.time_up_at:
        # Somebody may have moved since the site came back.
        match.time_up_at = min(match.time_up_at + gap + TIME_TO_RECONNECT, timezone.now() + QUIET)
        for seat in match.seating:
            seat.acts_at = None
        with suppress(Unreplayable):
            play.move_on(match)
