from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from games import live
from games.clubs.actions.season_progress import wake_seasons
from games.deals.actions import races
from games.matches.actions import endings
from games.matches.actions.changes import changing, lock_users
from games.matches.queries import matches
from games.models import Match, Season


@transaction.atomic
def block(user: User, other: User) -> None:
    """Keep two players apart. Invitations between them lapse; matches under way go on."""
    if any(each.closed_at for each in lock_users(user, other)):
        return
    user.blocks.get_or_create(blocked=other)
    part(user, other)


def part(user: User, other: User) -> None:
    """Two locked users may no longer meet."""
    cancel_challenges(user, [other])
    for invited, host in ((user, other), (other, user)):
        races.drop_out(invited.entries.filter(event__host=host, match=None))
    _wake_shared_seasons(user, other)
    _announce(user, other)


def cancel_challenges(user: User, others: Iterable[User]) -> None:
    """Of two who wait in one room, the one in the later seat leaves it."""
    others = set(others)
    between = Q(invited=user, seats__user__in=others) | Q(invited__in=others, seats__user=user)
    in_one_room = Q(pk__in=matches.unfinished(user).values("match"), seats__user__in=others)
    waiting = Match.objects.filter(between | in_one_room, status=Match.Status.WAITING)
    for match_id in waiting.order_by("pk").values_list("pk", flat=True).distinct():
        with changing(match_id) as match:
            seats = [seat for seat in match.seating if seat.user in {user, *others}]
            if match.is_waiting and (match.invited_id or len(seats) > 1):
                endings.stop_waiting(seats[-1])


@transaction.atomic
def unblock(user: User, other: User) -> None:
    user.blocks.filter(blocked=other).delete()
    meet_again(user, other)


def meet_again(user: User, other: User) -> None:
    _wake_shared_seasons(user, other)
    _announce(user, other)


def _wake_shared_seasons(user: User, other: User) -> None:
    wake_seasons(
        Season.objects.filter(players__user=user, ended_at=None).filter(players__user=other)
    )


def _announce(*users: User) -> None:
    live.announce({live.user_group(user.pk): {"topic": "people"} for user in users})
