"""Telling a player: a line in their inbox at once, and mail a little later."""

from datetime import timedelta

from django.db.models import Exists, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games import live
from games.matches.queries import chat
from games.models import Club, Event, Match, Notice, Season, SeasonPlayer, Seat

# Time enough for someone at the table to act, which makes the mail needless.
WAIT = timedelta(minutes=3)
KEPT_FOR = timedelta(days=90)
_NOT_YET_SENT = ("read", "pushed", "in_digest", "failures")


def notify(user: User, kind: str, match: Match) -> None:
    notice = Notice(user=user, match=match, kind=kind, ply=match.ply, due_at=timezone.now() + WAIT)
    replaced = ["kind", "ply", "created_at", "due_at", *_NOT_YET_SENT]
    Notice.objects.bulk_create(
        [notice], update_conflicts=True, unique_fields=["user", "match"], update_fields=replaced
    )


def tell_of(
    user: User, topic: str, facts: dict[str, str], link: str = "", *, inbox_only: bool = False
) -> None:
    """No fact may name anybody else: it would outlive a rename or a closed account."""
    notice = Notice(user=user, kind=Notice.Kind.NEWS, topic=topic, facts=facts, link=link)
    send(notice, inbox_only=inbox_only)


def tell_of_club(user: User, topic: str, club: Club, **facts: str) -> None:
    link = club.get_absolute_url()
    notice = Notice(
        user=user, kind=Notice.Kind.NEWS, topic=topic, facts=facts, club=club, link=link
    )
    send(notice)


def tell_of_season(
    user: User, kind: str, season: Season, leaver: SeasonPlayer | None = None
) -> None:
    send(Notice(user=user, kind=kind, season=season, leaver=leaver, link=season.get_absolute_url()))


def send(notice: Notice, *, inbox_only: bool = False) -> None:
    if notice.user.is_active:
        notice.due_at = None if inbox_only else timezone.now() + WAIT
        notice.save()
        live.announce_inbox(notice.user_id)


def flag_message(writer: Seat) -> None:
    """A reader's inbox gets one line, however much is said, until they have read it."""
    link = f"{writer.match.get_absolute_url()}#chat"
    writer.gifts.filter(kind=Notice.Kind.CHAT).delete()
    for reader in chat.readers(writer):
        assert reader.user
        Notice.objects.create(
            user=reader.user, kind=Notice.Kind.CHAT, giver=writer, link=link, due_at=None
        )
        if not reader.is_here:
            live.announce_inbox(reader.user.pk)


def mark_read(user: User, match: Match | None = None) -> None:
    _mark_read(user, user.notices.filter(match=match) if match else user.notices.all())


def mark_seen(user: User, shown: Match | Event | Season | Club) -> None:
    """The player is looking at the match, so its news needs no telling. A call needs a move."""
    about = Q((str(shown._meta.model_name), shown))
    _mark_read(user, user.notices.filter(about).exclude(kind__in=Notice.CALLS))
    if isinstance(shown, Match) and shown.is_between_people:
        unflag_messages(user, shown.pk)


def unflag_messages(reader: User, match_id: str) -> None:
    """Takes the mark off home and the inbox, unless the match has a message left to read."""
    flags = reader.notices.filter(kind=Notice.Kind.CHAT, giver__match=match_id)
    if flags.exclude(Exists(chat.unread(reader, match_id))).delete()[0]:
        live.announce_inbox(reader.pk)


def _mark_read(user: User, notices: QuerySet[Notice]) -> None:
    if ids := list(notices.filter(read=False).values_list("pk", flat=True)):
        notices.filter(pk__in=ids).update(read=True)
        live.announce_inbox(user.pk)


def unchanged(notices: list[Notice]) -> QuerySet[Notice]:
    """Leaves out any notice that newer news has replaced meanwhile."""
    same = Q(pk=None)
    for notice in notices:
        same |= Q(pk=notice.pk, created_at=notice.created_at)
    return Notice.objects.filter(same)


def forget_old(most: int) -> int:
    """A match that is still going on keeps its own, which may be the call to a turn."""
    old = Notice.objects.filter(created_at__lt=timezone.now() - KEPT_FOR, due_at=None)
    ids = list(old.exclude(match__status=Match.Status.PLAYING).values_list("pk", flat=True)[:most])
    old.filter(pk__in=ids).delete()
    return len(ids)
