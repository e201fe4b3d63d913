"""How django-allauth finds and names our users."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.auth_backends import AuthenticationBackend
from django.conf import settings
from django.http import HttpRequest

from accounts import names
from accounts.models import User


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        # allauth compares names as the database does, and SQLite folds only ASCII.
        if user := User.objects.named(credentials.get("username") or "").first():
            credentials["username"] = user.username
        return super().authenticate(request, **credentials)


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": "That name is taken.",
        "username_password_mismatch": "That name and password don't match.",
        "email_password_mismatch": "That email address and password don't match.",
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = names.tidy(username)
        User._meta.get_field("username").run_validators(name)
        if not shallow and User.objects.named(name).exists():
            raise self.validation_error("username_taken")
        return name

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        # Every spelling of a name counts towards the same lockout.
        if "username" in credentials:
            credentials["username"] = names.key(credentials["username"])
        super().pre_authenticate(request, **credentials)

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _on_this_site(super().get_reset_password_from_key_url(key))

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return _on_this_site(super().get_email_confirmation_url(request, emailconfirmation))


def _on_this_site(url: str) -> str:
    """Links in mail never take their host from the request, which anyone can forge."""
    return f"{settings.BASE_URL}{urlsplit(url).path}"
