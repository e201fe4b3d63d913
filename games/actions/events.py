"""The daily deal and races: one secret shuffle, proved winnable, and one attempt each."""

from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime, time, timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.rates import Rate
from games import child, live
from games.actions import endings, notices, start
from games.actions.changes import Refused, changing, lock_user
from games.actions.terms import Deal, Terms
from games.bots.catalogue import BOTS
from games.models import Event, Match
from games.queries import history
from games.rules import GAMES
from games.rules.cards import parse_cards, write_cards

RACES = Rate("races", 20, "day")


def daily(day: date) -> Event:
    closes_at = datetime.combine(day + timedelta(days=1), time(), UTC)
    defaults = {"closes_at": closes_at, "due_at": timezone.now()}
    return Event.objects.get_or_create(day=day, defaults=defaults)[0]


@transaction.atomic
def start_race(host: User, rivals: Sequence[User], days: int, options: Mapping[str, str]) -> Event:
    for rival in rivals:
        start.check_may_invite(host, rival)
    RACES.spend(host.pk)
    now = timezone.now()
    closes_at = now + timedelta(days=days)
    race = Event.objects.create(host=host, options=options, closes_at=closes_at, due_at=now)
    race.entrants.create(user=host)
    for rival in rivals:
        race.entrants.create(user=rival)
        notices.tell(rival, "You are invited to a race at Double Klondike", race.get_absolute_url())
    return race


@transaction.atomic
def enter(event_id: str, user: User) -> Match:
    """Begin the player's one attempt, or go back to it."""
    lock_user(user)
    event = Event.objects.select_for_update(no_key=True).get(pk=event_id)
    entrant = event.entrants.filter(user=user).first()
    if not (entrant or event.day):
        raise PermissionDenied("This race is for those who were invited.")
    if entrant and entrant.match:
        return entrant.match
    if not event.is_open:
        raise Refused("This deal is not open.")
    if not event.deck:
        raise Refused("The cards are still being shuffled. Try again in a moment.")
    terms = Terms(Event.GAME, Match.Kind.SOLO, event.options, event=event)
    match = start.create(user, terms, Deal(parse_cards(event.deck), salt=event.salt))
    event.entrants.update_or_create(
        user=user, defaults={"match": match, "ranked": not user.is_guest}
    )
    return match


def attend(event: Event) -> None:
    if event.closes_at <= timezone.now():
        _close(event)
    elif not event.deck:
        _try_a_shuffle(event)
    else:
        Event.objects.filter(pk=event.pk).update(due_at=event.closes_at)
    live.announce_standings(event.pk)


def _try_a_shuffle(event: Event) -> None:
    deal, solver = Deal.shuffled(Event.GAME), BOTS[Event.GAME].solver
    assert solver
    state = GAMES[Event.GAME].deal(deal.deck, event.options)
    undealt = Event.objects.filter(pk=event.pk, deck="")
    if child.run(child.DEEP, solver.solve, state, solver.quick):
        undealt.update(deck=write_cards(deal.deck), salt=deal.salt, due_at=event.closes_at)
    else:
        undealt.update(due_at=timezone.now())


def _close(event: Event) -> None:
    with transaction.atomic():
        # Waits for anyone who is entering at the last moment.
        Event.objects.select_for_update(no_key=True).get(pk=event.pk)
        open_attempts = list(event.attempts.filter(ended_at=None).values_list("pk", flat=True))
    for match_id in open_attempts:
        with changing(match_id) as match:
            if match.is_playing:
                played = history.has_moved(match, match.seating[0].pk)
                endings.end(match, Match.Ending.CLOSED if played else Match.Ending.VOID, None)
    with transaction.atomic():
        closing = Event.objects.filter(pk=event.pk, closed=False)
        if closing.update(closed=True, due_at=None, failures=0) and not event.day:
            for entrant in event.entrants.select_related("user"):
                news = "Your race has closed. See how it ended"
                notices.tell(entrant.user, news, event.get_absolute_url())
