"""Telling a player: a line in their inbox at once, and mail a little later."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games import live
from games.models import Match, Notice

# Time enough for someone at the table to act, which makes the mail needless.
WAIT = timedelta(minutes=3)
_NOT_YET_SENT = ("read", "pushed", "in_digest", "failures")


def notify(user: User, kind: str, match: Match) -> None:
    notice = Notice(user=user, match=match, kind=kind, ply=match.ply, due_at=timezone.now() + WAIT)
    Notice.objects.bulk_create(
        [notice],
        update_conflicts=True,
        unique_fields=["user", "match"],
        update_fields=["kind", "ply", "created_at", "due_at", *_NOT_YET_SENT],
    )


def tell(user: User, text: str, link: str = "", *, inbox_only: bool = False) -> None:
    if user.is_active:
        due_at = None if inbox_only else timezone.now() + WAIT
        user.notices.create(kind=Notice.Kind.NEWS, text=text, link=link, due_at=due_at)
        live.announce({live.user_group(user.pk): {"topic": "inbox"}})


def mark_read(user: User, match: Match | None = None) -> None:
    unread = user.notices.filter(read=False)
    (unread.filter(match=match) if match else unread).update(read=True)


def unchanged(notices: list[Notice]) -> QuerySet[Notice]:
    """Leaves out any that newer news has replaced meanwhile."""
    same = Q(pk=None)
    for notice in notices:
        same |= Q(pk=notice.pk, created_at=notice.created_at)
    return Notice.objects.filter(same)
