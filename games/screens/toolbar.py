"""The buttons and the small print under the cards."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils import timezone

from games.models import Match, Search, Seat
from games.queries import access
from games.rules import Move
from games.rules.moves import REDO, UNDO
from games.screens.felt import Felt
from games.screens.markup import Control, primary_if

UNDO_KEY, REDO_KEY, HINT_KEY = "u", "r", "i"


@dataclass(frozen=True)
class Toolbar:
    controls: list[Control]
    playing_time: timedelta | None
    deadline: datetime | None
    rules_url: str
    rules_label: str


def toolbar_for(
    match: Match, seat: Seat | None, felt: Felt, outlook: Search | None, can_finish: bool
) -> Toolbar:
    house_rules = ", ".join(choice.label.lower() for choice in match.house_rules)
    return Toolbar(
        list(_controls(seat, felt, outlook, can_finish)) if seat and match.is_playing else [],
        _playing_time(match) if match.is_solo else None,
        match.deadline,
        reverse("rules", args=[match.game]),
        f"Rules: {house_rules}" if house_rules else "Rules",
    )


def _controls(
    seat: Seat, felt: Felt, outlook: Search | None, can_finish: bool
) -> Iterator[Control]:
    match, waits = seat.match, not seat.is_to_move

    def address(name: str) -> str:
        return reverse(name, args=[match.pk])

    yield _entry("Undo", UNDO, UNDO_KEY, disabled=waits or match.step == match.undo_to)
    if match.is_solo:
        yield _entry("Redo", REDO, REDO_KEY, disabled=waits or match.step == match.redo_to)
    if (seat.coached or match.is_solo) and not (access.why_no_hints(seat) or can_finish):
        key: dict[str, str | bool] = {"data-shortcut": HINT_KEY}
        yield Control("Hint", form="play", action=address("hint"), disabled=waits, more=key)
    yield from _verbs(felt)
    won = outlook.found.get("won") if outlook and outlook.is_done else None
    if won not in (None, match.step):
        yield Control(f"Back to {won}", form="play", action=address("go_back"), look="primary")
    if can_finish:
        yield Control("Finish", form="play", action=address("finish"), look="primary")


def _entry(label: str, entry: str, key: str, *, disabled: bool) -> Control:
    more: dict[str, str | bool] = {"data-shortcut": key, "data-queues": True}
    return Control(label, form="play", move=entry, disabled=disabled, more=more)


def _verbs(felt: Felt) -> Iterator[Control]:
    """One that a pile's tap would send can be pressed even if forbidden: the refusal teaches."""
    tapped = [spot.tap for spot in felt.spots.values()]
    for verb in (each for each in felt.rules.about.verbs if each.button):
        offered = Move(verb=verb.name) in felt.view.offers
        yield Control(
            verb.label,
            form="play",
            move=verb.name,
            look=primary_if(offered),
            disabled=not (offered or verb in tapped),
            more={"data-shortcut": verb.key, "data-queues": verb.queues},
        )


def _playing_time(match: Match) -> timedelta:
    since = timezone.now() - (match.clock_read_at or timezone.now())
    running = match.is_playing and timedelta() < since < timedelta(seconds=30)
    counted: timedelta = match.playing_time
    return counted + since if running else counted
