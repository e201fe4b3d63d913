"""The page of a daily deal or a race."""

from dataclasses import dataclass
from datetime import timedelta

from django.template.defaultfilters import date
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.models import Entrant, Event, Match
from games.queries import events
from games.queries.access import Visitor
from games.queries.results import why_void
from games.screens.markup import Control


@dataclass(frozen=True)
class Place:
    place: int | None
    player: User
    score: int | str
    moves: int | str
    progress: str
    replay_url: str


@dataclass(frozen=True)
class EventPage:
    id: str
    title: str
    url: str
    game: str
    ranked_by: str
    is_open: bool
    closing: str
    streak: int
    way_in: Control | None  # None while it is being shuffled, and once it has closed
    note: str
    places: list[Place]
    leave: Control | None
    day_before_url: str


def event_for(event: Event, own: Entrant | None, viewer: Visitor) -> EventPage:
    before = event.day and Event.objects.filter(day=event.day - timedelta(days=1)).first()
    may_leave = own and event.is_open and not event.day
    leaving = "Leave this race" if own and own.match else "Decline this race"
    return EventPage(
        id=event.pk,
        title=str(event),
        url=event.get_absolute_url(),
        game=event.rules.name,
        ranked_by=event.rules.about.ranked_by,
        is_open=event.is_open,
        closing=_closing(event),
        streak=events.daily_streak(viewer) if event.day and isinstance(viewer, User) else 0,
        way_in=_way_in(event, own),
        note=_why_unplaced(own) if own and not own.user.is_guest else "",
        places=[
            _place(row, replays=bool(event.closed and own)) for row in events.standings(event, own)
        ],
        leave=Control(leaving, href=reverse("leave_race", args=[event.pk])) if may_leave else None,
        day_before_url=before.get_absolute_url() if before else "",
    )


def _closing(event: Event) -> str:
    if not event.is_open:
        return "It has closed."
    at = date(timezone.localtime(event.closes_at), "l j F, H:i T")
    return f"It closes {at}." if event.day else f"It closes {at}, or when everyone has finished."


def _way_in(event: Event, own: Entrant | None) -> Control | None:
    if own and own.match:
        label = "Carry on" if own.match.is_playing else "See your game"
        return Control(label, own.match.get_absolute_url(), look="primary", more={"id": "enter"})
    if event.is_open and event.deck:
        return Control("Play this deal", look="primary", more={"id": "enter"})
    return None


def _place(row: events.Standing, *, replays: bool) -> Place:
    player, match = row.entrant.user, row.entrant.match
    if not (row.place and match):
        return Place(None, player, "", "", row.progress, "")
    replay = reverse("replay", args=[match.pk]) if replays else ""
    return Place(row.place, player, match.score, match.step, row.progress, replay)


def _why_unplaced(own: Entrant) -> str:
    if not own.match or events.place_of(own.match):
        return ""
    if own.match.ending == Match.Ending.VOID:
        return (
            f"Your attempt is void, and has no place. {why_void(own.match, own.match.seating[0])}"
        )
    if not own.ranked:
        return "You began this deal as a guest, so your attempt has no place. Tomorrow's will."
    return "You will have a place once you have made a move."
