"""Adding a child, and what becomes of their profile."""

import secrets

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction

from accounts import names, policy
from accounts.models import Approval, User
from accounts.policy import Right
from common.rates import Rate
from families.models import MOST_CHILDREN, Asking, Welcome
from games import live
from games.matches.actions import endings
from games.matches.actions.changes import Refused, changing, lock_users
from games.matches.queries import access, matches
from games.models import ChatMessage, Match, Seat
from games.players.actions import accounts
from games.rules import Message
from games.words import say

NEW_CHILDREN = Rate("%d new child", "%d new children", 2 * MOST_CHILDREN, "day")


@transaction.atomic
def add(parent: User, name: str, face: str = "", colour: str = "") -> User:
    (parent,) = lock_users(parent)
    if not policy.may(parent, Right.HAVE_CHILDREN) or access.is_shut_out(parent):
        raise PermissionDenied
    children = list(parent.children.all())
    for sent_twice in (each for each in children if names.key(each.nickname) == names.key(name)):
        return sent_twice
    if len(children) >= MOST_CHILDREN:
        raise Refused(
            Message(
                "A family can have {count} child here.",
                "A family can have {count} children here.",
                count=MOST_CHILDREN,
            )
        )
    NEW_CHILDREN.spend(parent.pk)
    child = User(
        username=f"@{secrets.token_hex(10)}",  # Nobody can guess it, or take one like it.
        parent=parent,
        nickname=name,
        face=face,
        colour=colour,
        find_it=True,
        read_aloud=True,
        sound=True,
        language=parent.language,
        language_is_fixed=parent.language_is_fixed,
        time_zone=parent.time_zone,
    )
    child.set_unusable_password()
    child.save()
    return child


def lock_own(parent: User, child: User, *others: User) -> User:
    """Locks them all, and gives the child as they are now."""
    _, child, *_ = lock_users(parent, child, *others)
    if child.parent_id != parent.pk:
        raise PermissionDenied(say(Message("Only their parent can do that.")))
    return child


@transaction.atomic
def renew_link(parent: User, child: User) -> None:
    """The link is made from their unusable password, so this signs every device of theirs out."""
    child = lock_own(parent, child)
    child.set_unusable_password()
    child.save(update_fields=["password"])
    child.push_subscriptions.all().delete()
    live.shut_out(child.pk)


@transaction.atomic
def adopt(parent: User, child: User, guest: User) -> None:
    """A guest's games become the child's, less whatever a child may not have."""
    child = lock_own(parent, child, guest)
    endings.lock_everything_of(guest, child)
    for match_id in list(matches.unfinished(guest).values_list("match", flat=True).distinct()):
        with changing(match_id) as match:
            _make_fit_for(child, match, guest)
    for challenge in guest.challenges.filter(status=Match.Status.WAITING):
        with changing(challenge.pk) as match:
            endings.cancel(match, Match.Ending.DECLINED)
    Match.objects.filter(seats__user=guest).update(public=False)
    Seat.objects.filter(match__seats__user=guest).update(share_token="")
    ChatMessage.objects.filter(seat__user=guest).update(text="")
    guest.notices.all().delete()
    accounts.adopt_games(guest, child)


def _make_fit_for(child: User, match: Match, guest: User) -> None:
    seat = access.seat_of(match, guest)
    if seat and match.is_waiting:
        endings.stop_waiting(seat)
    elif match.is_playing and not policy.may_meet(child, *set(match.people) - {guest}):
        endings.void(match, Match.Void.UNAPPROVED)
    else:
        match.days_a_turn, match.deadline = 0, None


def hand_over(parent: User, child: User, username: str, password_hash: str) -> None:
    """The child becomes an ordinary member, with their games, who may still play their siblings."""
    try:
        with transaction.atomic():
            child = lock_own(parent, child)
            child.username, child.password = username, password_hash
            child.parent, child.nickname = None, ""
            child.save()
            child.approved.all().delete()
            child.push_subscriptions.all().delete()
            forget(child)
            siblings = parent.children.all()
            Approval.objects.bulk_create(
                Approval(child=each, user=child, is_mutual=True) for each in siblings
            )
            live.announce_person(child)
            live.shut_out(child.pk)
    except IntegrityError:
        raise Refused(Message("That name has just been taken.")) from None


def forget(child: User) -> None:
    Welcome.objects.filter(child=child).delete()
    Asking.objects.filter(child=child).delete()
