from typing import Any

from django.dispatch import receiver
from django.urls import reverse

from accounts.mail import address_refused
from accounts.models import User
from games.matches import signals
from games.models import Match, Notice, Seat
from games.notifications.actions import notices


@receiver(address_refused)
def say_that_mail_was_refused(user: User, address: str, **kwargs: Any) -> None:
    link = reverse("account_email")
    notices.tell_of(user, "mail_refused", {"address": address}, link, inbox_only=True)


@receiver(signals.news)
def tell_of_the_match(user: User, kind: str, match: Match, **kwargs: Any) -> None:
    notices.notify(user, kind, match)


@receiver(signals.time_given)
def tell_of_the_gift(giver: Seat, **kwargs: Any) -> None:
    user, link = giver.match.seat_to_move.user, giver.match.get_absolute_url()
    assert user
    notices.send(Notice(user=user, kind=Notice.Kind.MORE_TIME, giver=giver, link=link))


@receiver(signals.message_sent)
def flag_the_message(writer: Seat, **kwargs: Any) -> None:
    notices.flag_message(writer)


@receiver(signals.messages_read)
def unflag_the_messages(user: User, match_id: str, **kwargs: Any) -> None:
    notices.unflag_messages(user, match_id)


@receiver(signals.looked_at)
def mark_the_match_as_seen(user: User, match: Match, **kwargs: Any) -> None:
    notices.mark_seen(user, match)
