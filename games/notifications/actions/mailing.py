"""Sends notices as mail. Each is checked again as it leaves, however late."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.text import Truncator

from accounts import mail
from accounts.models import User
from games.models import Notice
from games.notifications import inbox
from games.notifications.actions import notices, pushing
from games.notifications.wording import more_about
from games.rules import Message
from games.words import say

DIGEST_HOUR = 8  # in the player's own time zone
GIVE_UP_AFTER = timedelta(days=14)


def send_notice(notice: Notice) -> None:
    user = notice.user
    if not notice.pushed:
        pushing.queue(notice)
    address = user.mail != User.Mail.NEVER and mail.verified_address(user)
    if address and user.mail == User.Mail.DAILY and not notice.in_digest and _can_wait(notice):
        notices.unchanged([notice]).update(in_digest=True, due_at=_next_digest(user))
        return
    batch = [notice]
    if notice.in_digest:
        batch = list(user.notices.filter(in_digest=True).order_by("created_at", "pk"))
        # Several workers may each hold one notice of a digest. The first one's worker sends it.
        if notice != next(iter(batch), None):
            notices.unchanged([notice]).update(due_at=timezone.now() + timedelta(minutes=10))
            return
    recent = timezone.now() - GIVE_UP_AFTER
    news = [each for each in batch if each.created_at > recent and inbox.is_still_news(each)]
    if address and news:
        mail.deliver(_compose(user, address, news))
    notices.unchanged(batch).update(due_at=None, in_digest=False, failures=0)


def _can_wait(notice: Notice) -> bool:
    """A call waits for the digest only if that leaves at least half of the time that is left."""
    deadline = notice.match and notice.kind in Notice.CALLS and notice.match.deadline
    digest = _next_digest(notice.user)
    return not deadline or deadline - digest >= digest - timezone.now()


def _next_digest(user: User) -> datetime:
    now = timezone.now().astimezone(ZoneInfo(user.time_zone))
    today = now.replace(hour=DIGEST_HOUR, minute=0, second=0, microsecond=0)
    return today if today > now else today + timedelta(days=1)


def _subject(lines: list[inbox.Line]) -> str:
    if len(lines) > 1:
        return say(
            Message(
                "News of {count} of your matches",
                "News of {count} of your matches",
                count=len(lines),
            )
        )
    return Truncator(lines[0].text).chars(100)


def _compose(user: User, address: str, news: list[Notice]) -> EmailMultiAlternatives:
    unsubscribe = mail.unsubscribe_url(user)
    with user.own_ways():
        lines = [inbox.line_for(notice) for notice in news]
        told = list(zip(lines, map(more_about, news), strict=True))
        context = {"lines": told, "site": settings.BASE_URL, "unsubscribe": unsubscribe}
        message = EmailMultiAlternatives(
            subject=_subject(lines),
            body=render_to_string("mail/notices.txt", context),
            to=[address],
            headers={
                "List-Unsubscribe": f"<{unsubscribe}>",
                "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
                "Auto-Submitted": "auto-generated",
            },
        )
        message.attach_alternative(render_to_string("mail/notices.html", context), "text/html")
    return message
