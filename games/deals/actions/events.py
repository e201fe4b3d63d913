"""Shuffles, enters and closes a daily deal or a race. Each player has one attempt."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.policy import Right, may
from games import child, live
from games.bots.catalogue import BOTS
from games.deals.actions.races import tell_of_race
from games.deals.queries.streaks import is_late
from games.deals.signals import race_closed
from games.matches.actions import endings, start
from games.matches.actions.changes import Refused, changing, lock_users
from games.matches.actions.terms import Deal, Terms
from games.models import AuditEntry, Entrant, Event, Match, Notice
from games.rules import Message
from games.rules.cards import parse_cards, write_cards
from games.words import say


@transaction.atomic
def enter(event_id: str, user: User) -> Match:
    """Begin the player's one attempt, or go back to it."""
    (user_now,) = lock_users(user)
    event = Event.objects.select_for_update(no_key=True).get(pk=event_id)
    entrant = event.entrants.filter(user=user).first()
    if not (entrant or event.day):
        raise PermissionDenied(say(Message("This race is for those who were invited.")))
    if entrant and entrant.match:
        return entrant.match
    if not event.is_open or (event.day and event.day > timezone.localdate()):
        raise Refused(Message("This deal is not open."))
    if AuditEntry.objects.filter(moderator=user, match__event=event).exists():
        raise Refused(
            Message("You have judged an attempt at this deal, so you can't play it yourself.")
        )
    if not event.deck:
        raise Refused(Message("The cards are still being shuffled. Try again in a moment."))
    terms = Terms(event.game, Match.Kind.SOLO, event.options, event=event)
    match = start.create(user, terms, Deal(parse_cards(event.deck), salt=event.salt))
    needs = Entrant.Needs.LATE if is_late(user_now, event) else Entrant.Needs.CARD
    is_ranked = not event.day or may(user, Right.BE_RANKED)  # Only rivals see a race.
    entry = {"match": match, "ranked": is_ranked, "streak_needs": needs}
    event.entrants.update_or_create(user=user, defaults=entry)
    user.notices.filter(event=event).delete()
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
    deal, solver = Deal.shuffled(event.game), BOTS[event.game].solver
    assert solver
    state = event.rules.deal(deal.deck, event.options)
    undealt = Event.objects.filter(pk=event.pk, deck="")
    if child.run(child.DEEP, solver.solve, state, solver.quick).win:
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
                endings.stop(match, Match.Ending.CLOSED)
    with transaction.atomic():
        closing = Event.objects.filter(pk=event.pk, closed=False)
        if closing.update(closed=True, due_at=None, failures=0) and not event.day:
            event.notices.all().delete()
            for entrant in event.entrants.select_related("user"):
                tell_of_race(entrant.user, Notice.Kind.RACE_OVER, event)
            for attempt in event.attempts.all():
                live.announce_to_players(attempt, "verdict")
            race_closed.send(Event, race=event)
