"""The frame round every change to a match, and the ways in which one is refused."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import live
from games.matches import signals
from games.matches.queries.access import seat_of
from games.models import Match, Seat
from games.rules import Message
from games.words import say


class Refused(Exception):
    """Nothing was changed. The message tells the player why."""


class Stale(Refused):
    def __init__(self) -> None:
        super().__init__(
            Message("The match had moved on, so that wasn't played. This is how it stands.")
        )


class Crossed(Refused):
    """The other player has made an offer first."""

    def __init__(self, offer: Match) -> None:
        self.offer = offer
        super().__init__(
            Message(
                "{player} has challenged you already. "
                "Accept that, or decline it and send your own.",
                player=offer.seating[0].name,
            )
        )


@contextmanager
def changing(match_id: str) -> Iterator[Match]:
    """Lock the match; afterwards store what changed, and announce it once that is committed."""
    with transaction.atomic():
        match = Match.locked(match_id)
        before = dict(vars(match))
        yield match
        match.revision += 1
        match.due_at, match.failures = match.next_due(), 0
        after = {field.attname: vars(match)[field.attname] for field in Match._meta.concrete_fields}
        changed = {name: value for name, value in after.items() if value != before[name]}
        Match.objects.filter(pk=match_id).update(**changed)
        live.announce_match(match)
        if match.event_id:
            live.announce_standings(match.event_id)
        if match.ending != before["ending"]:
            signals.result_changed.send(Match, match=match)
        was_answered = before["status"] == Match.Status.WAITING and not match.is_waiting
        if match.kind == Match.Kind.LOBBY and was_answered:
            live.announce({live.LOBBY: {"topic": "lobby"}})
        if was_answered and (match.invited_id or not match.takes_turns):
            for previous in Match.objects.filter(rematch=match):
                live.announce_to_players(previous, "verdict")


def own_seat(match: Match, user: User) -> Seat:
    if seat := seat_of(match, user):
        return seat
    raise PermissionDenied(say(Message("You don't have a seat in this match.")))


def playing_seat(match: Match, user: User, ply: int | None = None) -> Seat:
    """Gives the user's seat in a match under way, which they last saw at `ply`."""
    seat = own_seat(match, user)
    if ply is not None and ply != seat.ply:
        raise Stale
    if match.is_waiting:
        raise Refused(Message("Nobody has joined yet."))
    if not match.is_playing:
        raise Refused(Message("The match is over."))
    if seat.left:
        raise Refused(Message("You have left this match."))
    if match.event and not match.event.is_open:
        raise Refused(Message("Time has run out for this deal."))
    match.changed_at, match.spare_of = timezone.now(), ""
    return seat


def seat_to_move(match: Match, user: User, ply: int | None) -> Seat:
    seat = playing_seat(match, user, ply)
    if not seat.is_to_move:
        raise Refused(Message("It's {player}'s turn.", player=match.seat_to_move.name))
    return seat


def lock_matches(match_ids: Iterable[str]) -> list[str]:
    """A change to several matches locks them all first, in one order."""
    matches = Match.objects.filter(pk__in=list(match_ids)).order_by("pk")
    return list(matches.select_for_update(no_key=True).values_list("pk", flat=True))


def lock_users(*users: User) -> list[User]:
    """Locks users before any match, in one order, and returns each as they are now."""
    rows = User.objects.filter(pk__in=[user.pk for user in users]).order_by("pk")
    locked = {user.pk: user for user in rows.select_for_update(no_key=True)}
    return [locked[user.pk] for user in users]
