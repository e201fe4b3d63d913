from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import policy
from accounts.models import Approval, User
from common.prepared import Blank, prepared
from families.models import Asking, Welcome
from games.matches.queries import access
from games.models import Match, Member


def children_of(parent: User) -> list[User]:
    return list(parent.children.order_by("pk"))


@prepared
def children_known_to(user: Blank) -> QuerySet[User]:
    """Finds their own children, and those whom they have agreed to play."""
    approved_for = Approval.objects.filter(user=user, is_mutual=True).values("child")
    own = User.objects.filter(parent=user).values("pk")
    return User.objects.filter(pk__in=own.union(approved_for)).order_by("pk")


def playmates_of(child: User) -> list[User]:
    """Lists those whom a child can play just now, their own family first."""
    circle = policy.circle_of(child).select_related("parent").order_by("pk")
    able = policy.company_for(child, (user for user in circle if not access.is_shut_out(user)))
    return sorted(able, key=lambda user: not child.is_family_of(user))


def could_be_approved(child: User) -> QuerySet[User]:
    """Finds later members of the child's clubs, and those approved for a brother or sister."""
    in_their_clubs = Member.objects.filter(club__members__user=child).values("user")
    for_siblings = Approval.objects.filter(child__parent=child.parent_id).values("user")
    near = User.objects.filter(Q(pk__in=in_their_clubs) | Q(pk__in=for_siblings), is_active=True)
    return near.exclude(pk=child.pk).exclude(pk__in=policy.circle_of(child)).order_by("pk")


def match_between(user: User, other: User) -> Match | None:
    """Finds the one by turns that has waited longest, if they have any."""
    own = Match.objects.filter(seats__user=user, ended_at=None, turn__isnull=False)
    return own.filter(Q(seats__user=other) | Q(invited=other)).order_by("changed_at").first()


def open_welcomes() -> QuerySet[Welcome]:
    return Welcome.objects.filter(created_at__gt=timezone.now() - Welcome.LASTS)


def open_askings(parent: User) -> QuerySet[Asking]:
    askings = Asking.objects.filter(child__parent=parent).order_by("pk")
    return askings.filter(Q(match=None) | Q(match__status=Match.Status.WAITING))
