from contextlib import suppress
from typing import Any

from django.dispatch import receiver

from games.matches import signals
from games.matches.actions import play
from games.matches.actions.entries import Entries
from games.models import Match, Seat, Unreplayable
from games.rush.actions import room, timer
from games.rush.screens.room import Room, room_for
from games.rush.screens.sides import change_made_by


@receiver(signals.moving)
def move_the_race_on(entries: Entries, **kwargs: Any) -> None:
    if not (match := entries.match).takes_turns:
        table = timer.move_on(entries)
        if entries.added and not (move := entries.added[0]).automatic:
            match.latest_change = change_made_by(move.seat.number, match, table)


@receiver(signals.seat_left)
def keep_the_leaver_resting(match: Match, **kwargs: Any) -> None:
    with suppress(Unreplayable):  # Even such a match can be left.
        play.move_on(match)


@receiver(signals.room_wanted)
def show_the_room(match: Match, seat: Seat | None, refusal: str, **kwargs: Any) -> Room | None:
    return room_for(match, seat, refusal) if seat and not match.takes_turns else None


@receiver(signals.looked_at)
def keep_the_room_open(match: Match, **kwargs: Any) -> None:
    if match.is_waiting and not match.takes_turns:
        room.keep_open(match)
