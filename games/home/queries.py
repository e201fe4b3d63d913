"""A player's own matches, as their home page lists them."""

from dataclasses import dataclass

from django.db.models import F, QuerySet, prefetch_related_objects
from django.utils import timezone

from accounts.models import User
from common.prepared import Blank, prepared
from games.matches.queries import matches
from games.models import Match, Notice, Seat

RECENT = 5


@dataclass(frozen=True)
class Home:
    challenges: list[Match]
    your_turn: list[Seat]
    on_your_own: list[Seat]
    their_turn: list[Seat]
    invitations: list[Seat]
    recent: list[Seat]
    written_in: set[str]  # the matches in which a message waits


def home(user: User) -> Home:
    seats, recent = _unfinished(user), _recent(user)
    matches.fill_in([*seats, *recent])
    challenges = _challenges(user, timezone.now())
    prefetch_related_objects(challenges, matches.seating())
    with_people = [seat for seat in seats if seat.match.is_between_people]
    return Home(
        challenges=challenges,
        your_turn=[seat for seat in with_people if seat.whose_turn == "you"],
        on_your_own=[seat for seat in seats if not seat.match.is_between_people],
        their_turn=[seat for seat in with_people if seat.whose_turn == "them"],
        invitations=[seat for seat in with_people if seat.whose_turn == "waiting"],
        recent=recent,
        written_in=set(filter(None, _written_in(user))),
    )


@prepared
def _unfinished(user: Blank) -> QuerySet[Seat]:
    seats = matches.listed(matches.under_way(user), with_state=True)
    return seats.order_by(F("match__deadline").asc(nulls_last=True), "-match__changed_at")


@prepared
def _recent(user: Blank) -> QuerySet[Seat]:
    return matches.listed(matches.over(user))[:RECENT]


@prepared
def _challenges(user: Blank, now: Blank) -> QuerySet[Match]:
    return matches.open_invitations(now).filter(invited=user)


@prepared
def _written_in(user: Blank) -> QuerySet[Notice, str | None]:
    flags = Notice.objects.filter(user=user, kind=Notice.Kind.CHAT)
    return flags.values_list("giver__match", flat=True)
