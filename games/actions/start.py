"""Dealing a match, and filling its seats."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.rates import Rate
from games import live
from games.actions import endings, notices, play
from games.actions.changes import Refused, changing, own_seat
from games.models import Match, Notice, Seat
from games.queries import access, matches
from games.rules import GAMES
from games.rules.cards import Cards, parse_cards, write_cards
from games.rules.deals import fingerprint

MAX_UNFINISHED = 200
MAX_INVITATIONS = 20
CHALLENGES = Rate("challenges", 30, "hour")
NEW_MATCHES = Rate("new matches", 600, "hour")
TIME_TO_ARRIVE = timedelta(seconds=10)


@dataclass(frozen=True)
class Deal:
    deck: Cards
    number: int | None = None
    salt: str = field(default_factory=lambda: secrets.token_hex(16))

    @staticmethod
    def shuffled(game: str) -> "Deal":
        cards = GAMES[game].cards
        return Deal(tuple(secrets.SystemRandom().sample(cards, len(cards))))

    @staticmethod
    def numbered(game: str, number: int) -> "Deal":
        return Deal(GAMES[game].numbered_deal(number), number)


@dataclass(frozen=True)
class Terms:
    game: str
    kind: str
    options: Mapping[str, str] = field(default_factory=dict)
    seat: int | None = None  # the host's; None draws lots
    days_a_turn: int = 0
    public: bool = False
    rated: bool = False
    invited: User | None = None

    @staticmethod
    def of(match: Match) -> "Terms":
        return Terms(
            match.game,
            match.kind,
            match.options,
            days_a_turn=match.days_a_turn,
            public=match.public,
            rated=match.rated,
        )


@transaction.atomic
def create(host: User, terms: Terms, deal: Deal | None = None) -> Match:
    _check_limits(host, inviting=terms.kind in Match.BETWEEN_PEOPLE)
    NEW_MATCHES.spend(host.pk)
    if terms.invited:
        _check_challenge(host, terms.invited)
    rules, deal = GAMES[terms.game], deal or Deal.shuffled(terms.game)
    options = rules.house_rules(terms.options)
    if terms.rated and not rules.can_be_rated(options):
        raise Refused("Only strict matches can be rated.")
    match = Match.objects.create(
        game=rules.key,
        rules_version=rules.version,
        options=options,
        kind=terms.kind,
        public=terms.public,
        rated=terms.rated,
        days_a_turn=terms.days_a_turn,
        invited=terms.invited,
        deck=write_cards(deal.deck),
        salt=deal.salt,
        fingerprint=fingerprint(deal.deck, deal.salt),
        deal_number=deal.number,
        state=rules.dump(rules.deal(deal.deck, options)),
    )
    _seat(match, host, secrets.randbelow(rules.seats) if terms.seat is None else terms.seat)
    with changing(match.pk) as match:
        if not match.is_between_people:
            _begin(match)
        elif terms.invited:
            notices.notify(terms.invited, Notice.Kind.CHALLENGE, match)
        elif terms.kind == Match.Kind.LOBBY:
            live.announce({live.LOBBY: {"topic": "lobby"}})
    return match


@transaction.atomic
def accept(match_id: str, user: User) -> Match:
    _check_limits(user)
    with changing(match_id) as match:
        if access.seat_of(match, user):
            return match
        _check_open(match, user)
        # Dead turns wait for a player who is on their way to the table.
        seat = _seat(match, user, 1 - match.seating[0].number, timezone.now() + TIME_TO_ARRIVE)
        match.seating = sorted([*match.seating, seat], key=lambda each: each.number)
        _begin(match)
    return match


def decline(match_id: str, user: User) -> None:
    with changing(match_id) as match:
        if match.invited_id != user.pk:
            raise PermissionDenied("Only the player who was challenged can decline.")
        _check_open(match, user)
        endings.cancel(match, Match.Ending.DECLINED)


def withdraw(match_id: str, user: User) -> None:
    with changing(match_id) as match:
        own_seat(match, user)
        if match.is_playing or match.is_over:
            raise Refused("The invitation has been accepted already.")
        if match.is_waiting:
            endings.cancel(match, Match.Ending.WITHDRAWN)


@transaction.atomic
def rematch(match_id: str, user: User) -> Match:
    """Offer a rematch with the other player starting, or accept the one on offer."""
    _lock(user)
    with changing(match_id) as match:
        seat = own_seat(match, user)
        if not (match.is_over and seat.opponent):
            raise Refused("There can be a rematch once this match is over.")
        if match.rematch and match.rematch.status != Match.Status.CANCELLED:
            return accept(match.rematch.pk, user) if match.rematch.is_waiting else match.rematch
        terms = replace(Terms.of(match), seat=seat.opponent.number)
        if match.is_between_people:
            terms = replace(terms, kind=Match.Kind.PLAYER, invited=seat.opponent.user)
        match.rematch = create(user, terms)
        return match.rematch


@transaction.atomic
def restart(match_id: str, user: User) -> Match:
    """Play the same deal again, alone. An attempt that is under way ends first."""
    _lock(user)
    with changing(match_id) as match:
        seat = own_seat(match, user)
        if not match.is_solo:
            raise Refused("Only a game played alone can be restarted.")
        if match.rematch and match.rematch.is_playing:
            return match.rematch
        if match.is_playing:
            endings.give_up(match, seat)
        deal = Deal(parse_cards(match.deck), match.deal_number, match.salt)
        match.rematch = create(user, Terms.of(match), deal)
        return match.rematch


def _seat(match: Match, user: User, number: int, here_until: datetime | None = None) -> Seat:
    offered = match.rules.aids(match.options)
    usual = [aid.key for aid in offered if aid.default and match.is_between_people]
    chosen = user.last_choices.get(play.aids_topic(match), usual)
    aids = [aid.key for aid in offered if aid.key in chosen]
    return match.seats.create(user=user, number=number, aids=aids, here_until=here_until)


def _begin(match: Match) -> None:
    match.status, match.changed_at = Match.Status.PLAYING, timezone.now()
    play.move_on(match, starting=True)


def _lock(user: User) -> None:
    """Always before any match, so that locks are taken in one order."""
    User.objects.select_for_update(no_key=True).values("pk").get(pk=user.pk)


def _check_limits(user: User, *, inviting: bool = False) -> None:
    _lock(user)
    unfinished = matches.unfinished(user)
    if unfinished.values("match").distinct().count() >= MAX_UNFINISHED:
        raise Refused(f"You have {MAX_UNFINISHED} unfinished matches. Finish or end one first.")
    if inviting and unfinished.filter(match__status="waiting").count() >= MAX_INVITATIONS:
        raise Refused(f"You have {MAX_INVITATIONS} open invitations. Cancel one first.")


def _check_challenge(host: User, invited: User) -> None:
    if invited == host:
        raise Refused("You can't challenge yourself.")
    CHALLENGES.spend(host.pk)


def _check_open(match: Match, user: User) -> None:
    if reason := access.why_not_joinable(match, user):
        raise Refused(reason)
