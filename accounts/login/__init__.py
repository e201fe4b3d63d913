"""Logging in and staying in. Stored sessions name `Backend` by this path, so it stays here."""

from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import User
from common.prepared import Blank, prepared


@prepared
def _active(user_id: Blank) -> QuerySet[User]:
    return User.objects.filter(pk=user_id, is_active=True)


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        return next(iter(_active(user_id)), None)

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        # allauth compares names as the database does, and SQLite folds only ASCII.
        if user := User.objects.logging_in_as(credentials.get("username") or ""):
            credentials["username"] = user.username
        return super().authenticate(request, **credentials)
