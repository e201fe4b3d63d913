"""Makes each day's deal, and offers it unranked once it has closed."""

from datetime import UTC, date, datetime, time, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.matches.actions import start
from games.matches.actions.changes import Refused, lock_users
from games.matches.actions.terms import Deal, Terms
from games.models import Event, Match
from games.rules import GAMES, Message
from games.rules.cards import parse_cards


def deal_of(day: date, game: str = Event.GAME) -> Event:
    closes_at = datetime.combine(day + timedelta(days=1), time(), UTC) + Event.LATEST_ZONE
    defaults = {
        "closes_at": closes_at,
        "due_at": timezone.now(),
        "rules_version": GAMES[game].version,
    }
    return Event.objects.get_or_create(day=day, game=game, defaults=defaults)[0]


@transaction.atomic
def play_unranked(event: Event, user: User) -> Match:
    """Deals a closed daily deal as an ordinary game, or takes up the one that is under way."""
    lock_users(user)
    if not (event.day and event.closed and event.deck):
        raise Refused(Message("This deal can be played unranked once it has closed."))
    if begun := event.unranked_games.filter(seats__user=user, ended_at=None).first():
        return begun
    terms = Terms(event.game, Match.Kind.SOLO, event.options, past_event=event)
    return start.create(user, terms, Deal(parse_cards(event.deck)))
