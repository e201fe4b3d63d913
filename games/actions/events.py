"""The daily deal and races: one secret shuffle, proved winnable, and one attempt each."""

from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime, time, timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from common.rates import Rate
from games import child, live
from games.actions import endings, notices, races, start
from games.actions.changes import Refused, changing, lock_users, wake_seasons
from games.actions.terms import Deal, Terms
from games.bots.catalogue import BOTS
from games.models import AuditEntry, Club, Entrant, Event, Match, Notice, Season
from games.queries.events import finished_races, is_late
from games.rules import GAMES, Message
from games.rules.cards import parse_cards, write_cards
from games.words import say

RACES = Rate("races", 20, "day")


def daily(day: date) -> Event:
    closes_at = datetime.combine(day + timedelta(days=1), time(), UTC) + Event.LATEST_ZONE
    defaults = {"closes_at": closes_at, "due_at": timezone.now()}
    return Event.objects.get_or_create(day=day, defaults=defaults)[0]


@transaction.atomic
def start_race(
    host: User,
    rivals: Sequence[User],
    days: int,
    options: Mapping[str, str],
    game: str = Event.GAME,
    club: Club | None = None,
) -> Event:
    for rival in lock_users(host, *rivals)[1:]:
        start.check_may_invite(host, rival)
    RACES.spend(host.pk)
    version = GAMES[game].version
    race = Event(host=host, club=club, game=game, rules_version=version, options=options)
    open_race(race, days, [host, *rivals])
    return race


def open_race(race: Event, days: int, players: Sequence[User]) -> None:
    """Saves a new race, and invites locked players. The job loop then finds its deal."""
    race.due_at = timezone.now()
    race.closes_at = race.due_at + timedelta(days=days)
    race.save()
    for user in players:
        _invite(user, race)


def invite_latecomer(offered: QuerySet[Event], user: User) -> None:
    """Invites a locked user to those that are open, unless they have had their attempt."""
    untried = offered.exclude(attempts__seats__user=user).exclude(entrants__user=user)
    for race in untried.filter(closed=False).exclude(host__in=user.kept_apart()):
        if race.is_open:
            _invite(user, race)


def _invite(user: User, race: Event) -> None:
    race.entrants.create(user=user)
    live.announce_standings(race.pk)
    if user != race.host:
        _tell(user, Notice.Kind.RACE, race)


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
    entry = {"match": match, "ranked": not user.is_guest, "streak_needs": needs}
    event.entrants.update_or_create(user=user, defaults=entry)
    user.notices.filter(event=event).delete()
    return match


@transaction.atomic
def play_unranked(event: Event, user: User) -> Match:
    """A daily deal that has closed, as an ordinary game. One that is under way is taken up."""
    lock_users(user)
    if not (event.day and event.closed and event.deck):
        raise Refused(Message("This deal can be played unranked once it has closed."))
    if begun := event.unranked_games.filter(seats__user=user, ended_at=None).first():
        return begun
    terms = Terms(event.game, Match.Kind.SOLO, event.options, past_event=event)
    return start.create(user, terms, Deal(parse_cards(event.deck)))


@transaction.atomic
def leave(event_id: str, user: User) -> None:
    """Decline a race, or drop out of it. An attempt that is under way is given up."""
    lock_users(user)
    race = Event.objects.select_for_update(no_key=True).get(pk=event_id)
    if not (race.host_id and race.is_open):
        raise Refused(Message("Only a race that is still open can be left."))
    take_out(race.entrants.filter(user=user))


def take_out(entrants: QuerySet[Entrant]) -> None:
    """Takes a locked user out of those of these races that are open, and ends their attempts."""
    begun = entrants.filter(event__closed=False).exclude(match=None).order_by("match")
    for match_id in begun.values_list("match", flat=True):
        with changing(match_id) as match:
            if match.is_playing:
                endings.give_up(match, match.seating[0])
    races.drop_out(entrants)


def close_finished_races() -> None:
    for pk in list(finished_races(timezone.now()).values_list("pk", flat=True)):
        Event.objects.filter(pk=pk).update(closes_at=timezone.now(), due_at=timezone.now())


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
                endings.stop(match, Match.Ending.CLOSED)
    with transaction.atomic():
        closing = Event.objects.filter(pk=event.pk, closed=False)
        if closing.update(closed=True, due_at=None, failures=0) and not event.day:
            event.notices.all().delete()
            for entrant in event.entrants.select_related("user"):
                _tell(entrant.user, Notice.Kind.RACE_OVER, event)
            for attempt in event.attempts.all():
                live.announce_to_players(attempt, "verdict")
            wake_seasons(Season.objects.filter(races=event))


def _tell(user: User, kind: str, race: Event) -> None:
    notices.send(Notice(user=user, kind=kind, event=race, link=race.get_absolute_url()))
