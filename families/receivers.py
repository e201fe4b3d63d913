from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver
from django.urls import reverse

from accounts.models import User
from families.actions import children
from families.models import Family
from games.matches import signals
from games.models import Match, Member, Notice
from games.notifications.actions import notices
from games.notifications.wording import BY_TOPIC
from games.players.signals import account_closing
from games.rules.messages import wording

BY_TOPIC.update(
    child_asks=wording("A child of yours has opened an invitation, which waits for you."),
    welcome_taken=wording("Somebody has used your link, and can now play your child."),
    new_in_their_club=wording(
        "Somebody has joined your child's club, and isn't approved for them."
    ),
    news_for_a_child=wording("There is news for a child of yours, on their page."),
)


@receiver(signals.news)
def tell_the_parent_of_a_turn(user: User, kind: str, match: Match, **kwargs: Any) -> None:
    if not (user.parent and kind in Notice.CALLS) or user.parent in match.people:
        return
    if Family.objects.filter(user=user.parent, hears_of_turns=True).exists():
        notices.notify(user.parent, kind, match)


@receiver(post_save, sender=Notice)
def tell_the_parent_of_news(instance: Notice, created: bool, raw: bool, **kwargs: Any) -> None:
    """What a moderator tells a child, say, is no use unless somebody can read it."""
    if (
        created
        and not raw
        and instance.kind == Notice.Kind.NEWS
        and (parent := instance.user.parent)
    ):
        notices.tell_of(parent, "news_for_a_child", {}, reverse("child", args=[instance.user_id]))


@receiver(post_save, sender=Member)
def tell_parents_of_a_new_member(instance: Member, created: bool, raw: bool, **kwargs: Any) -> None:
    if not created or raw:
        return
    in_the_club = User.objects.filter(memberships__club=instance.club_id, parent__isnull=False)
    unasked = in_the_club.exclude(approved__user=instance.user).select_related("parent")
    for parent in {child.parent for child in unasked if not child.is_family_of(instance.user)}:
        if parent:
            parent.notices.filter(topic="new_in_their_club").delete()
            notices.tell_of(parent, "new_in_their_club", {}, reverse("family"))


@receiver(account_closing)
def forget_the_family(user: User, **kwargs: Any) -> None:
    Family.objects.filter(user=user).delete()
    children.forget(user)
