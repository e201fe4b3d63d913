from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models.user import User


class Block(models.Model):
    """Keeps two people apart, both ways. Matches that are under way go on."""

    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="blocked_by")

    class Meta:
        verbose_name = pgettext_lazy("of one player by another", "block")
        verbose_name_plural = pgettext_lazy("of one player by another", "blocks")
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block"),
            models.CheckConstraint(
                condition=~models.Q(blocker=models.F("blocked")), name="block_of_another"
            ),
        ]

    def __str__(self) -> str:
        both = {"blocker": self.blocker, "blocked": self.blocked}
        return gettext("%(blocker)s blocks %(blocked)s") % both


class Approval(models.Model):
    """A child's parent lets this user know the child, and play and watch them."""

    child = models.ForeignKey(User, models.CASCADE, related_name="approved", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="approvals")
    # The user has asked to play the child, or said yes. Until then the child only challenges them.
    is_mutual = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["child", "user"], name="one_approval")]

    def __str__(self) -> str:
        return f"Approval {self.pk}"


class PushSubscription(models.Model):
    """A browser that has asked to be told things while the site is closed."""

    user = models.ForeignKey(User, models.CASCADE, related_name="push_subscriptions")
    endpoint = models.CharField(max_length=1000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    session_key = models.CharField(max_length=40)  # logging out there ends the subscription
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("push subscription")
        verbose_name_plural = _("push subscriptions")

    def __str__(self) -> str:
        return gettext("Subscription %(number)s") % {"number": self.pk}
