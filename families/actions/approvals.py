"""The ways in which a parent comes to approve somebody for a child, and taking that back."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.urls import reverse

from accounts.models import Approval, User
from families import queries
from families.actions.children import lock_own
from families.models import Asking, Welcome
from games import live
from games.clubs.actions import clubs
from games.clubs.queries.clubs import members_of, why_not_joinable
from games.matches.actions import endings, start
from games.matches.actions.changes import Refused, changing, lock_matches, lock_users
from games.matches.queries import access, matches
from games.models import Club, Match
from games.notifications.actions import notices
from games.players.actions import blocks
from games.rules import Message

MOST_APPROVED = 500  # as many as a child's clubs can hold


@transaction.atomic
def approve(parent: User, child: User, *users: User) -> None:
    _approve(lock_own(parent, child, *users), users)


def _approve(child: User, users: Iterable[User]) -> None:
    outsiders = [user for user in users if not child.is_family_of(user)]
    Approval.objects.bulk_create(
        [Approval(child=child, user=user) for user in outsiders], ignore_conflicts=True
    )
    if child.approved.count() > MOST_APPROVED:
        raise Refused(
            Message(
                "A child can have {count} approved player.",
                "A child can have {count} approved players.",
                count=MOST_APPROVED,
            )
        )
    for user in outsiders:
        blocks.meet_again(child, user)


@transaction.atomic
def withdraw(parent: User, child: User, user: User) -> None:
    """Unlike a block, it ends what the two are playing. That counts for nobody."""
    child = lock_own(parent, child, user)
    if not child.approved.filter(user=user).delete()[0]:
        return
    together = matches.unfinished(child).filter(match__seats__user=user)
    for match_id in lock_matches(together.values_list("match", flat=True)):
        with changing(match_id) as match:
            if match.is_playing:
                endings.void(match, Match.Void.UNAPPROVED)
    blocks.part(child, user)
    live.shut_out(user.pk, reload=False)  # They may be watching one of the child's matches.


@transaction.atomic
def bring_into(parent: User, child: User, club: Club) -> None:
    child = lock_own(parent, child)
    club = clubs.lock(club)
    if not access.is_member(club.pk, parent):
        raise Refused(Message("You are not in that club."))
    if access.is_member(club.pk, child):
        return
    if reason := why_not_joinable(club, child):
        raise Refused(reason)
    _approve(child, (member.user for member in members_of(club)))
    clubs.admit(club, child)


@transaction.atomic
def make_welcome(parent: User, child: User) -> Welcome:
    """A link that has yet to be used stays, since it may have been sent."""
    child = lock_own(parent, child)
    Welcome.objects.filter(child=child).exclude(pk__in=queries.open_welcomes()).delete()
    return Welcome.objects.get_or_create(child=child)[0]


@transaction.atomic
def take_welcome(welcome: Welcome, user: User, their_children: Collection[User] = ()) -> None:
    """By naming children of their own, the user approves this child for them in turn."""
    child, *_ = lock_users(welcome.child, user, *their_children)
    if not (child.parent and Welcome.objects.filter(pk=welcome.pk).delete()[0]):
        raise Refused(Message("This link has been used, or has run out. Ask for a new one."))
    _approve(child, [user, *their_children])
    child.approved.filter(user=user).update(is_mutual=True)
    for own in their_children:
        _approve(own, [child])
    notices.tell_of(child.parent, "welcome_taken", {}, reverse("child", args=[child.pk]))


@transaction.atomic
def ask(child: User, link: str, **about: object) -> None:
    """Whoever sent the link hears nothing of this."""
    (child,) = lock_users(child)
    assert child.parent
    still_open = queries.open_askings(child.parent).filter(child=child)
    Asking.objects.filter(child=child).exclude(pk__in=still_open).delete()
    if still_open.count() < Asking.MOST_EACH and not still_open.filter(link=link).exists():
        Asking.objects.create(child=child, link=link, **about)
        child.parent.notices.filter(topic="child_asks").delete()
        notices.tell_of(child.parent, "child_asks", {}, reverse("family"))


@transaction.atomic
def grant(parent: User, asking: Asking, shown: Collection[int]) -> Match:
    """Approves those at the table whom the parent was `shown`, and seats the child."""
    assert asking.match
    approve(parent, asking.child, *(user for user in asking.match.people if user.pk in shown))
    match = start.accept(asking.match.pk, asking.child)
    asking.delete()
    return match
