"""The token in a link to reset a password."""

from typing import Any

from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from django.db.models import F


class LatestLinkOnly(EmailAwarePasswordResetTokenGenerator):  # type: ignore[misc]
    """Making a link ends the earlier ones, which may have gone to the wrong person."""

    def make_token(self, user: Any) -> str:
        type(user).objects.filter(pk=user.pk).update(reset_links=F("reset_links") + 1)
        user.refresh_from_db(fields=["reset_links"])
        return str(super().make_token(user))

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        # Nothing is added for 0, so that a link from before the count began still works.
        return f"{super()._make_hash_value(user, timestamp)}{user.reset_links or ''}"
