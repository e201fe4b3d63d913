"""Who moderates, and who owns the site. Each change is in the audit log."""

from dataclasses import dataclass

from accounts.models import User
from games.matches.actions.changes import Refused
from games.models import AuditEntry
from games.rules import Message

Action = AuditEntry.Action


@dataclass(frozen=True)
class Rights:
    moderates: bool
    owns: bool

    @staticmethod
    def of(user: User) -> "Rights":
        now = User.objects.get(pk=user.pk)  # permissions are cached on an instance
        owns, now.is_superuser = now.is_superuser, False
        return Rights(now.is_staff and now.has_perm("games.moderate"), owns)


def check_another_owns(user: User) -> None:
    """Call this in a transaction, so that two owners can't stand each other down at once."""
    owners = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    if set(owners.select_for_update(no_key=True)) == {user}:
        raise Refused(Message("The site needs an owner. Make somebody else one first."))


def log(owner: User, user: User, before: Rights) -> None:
    after = Rights.of(user)
    changes = (
        (before.moderates, after.moderates, Action.APPOINT, Action.STAND_DOWN),
        (before.owns, after.owns, Action.MAKE_OWNER, Action.UNMAKE_OWNER),
    )
    for had, has, gained, lost in changes:
        if had != has:
            AuditEntry.objects.create(moderator=owner, action=gained if has else lost, player=user)
