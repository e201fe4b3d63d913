"""What is kept of a browser that is logged in. All of it goes when its session does."""

from allauth.core import context
from allauth.usersessions.models import UserSession
from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef

from accounts.models import PushSubscription, User

_TABLES = (UserSession, PushSubscription)


def forget(session_key: str) -> None:
    for table in _TABLES:
        table.objects.filter(session_key=session_key).delete()


def move(old_key: str, new_key: str) -> None:
    for table in _TABLES:
        table.objects.filter(session_key=old_key).update(session_key=new_key)


def end_outdated(user: User) -> None:
    """End the sessions of an earlier password, which Django does only if their browser returns.

    The session that is making the change is left, since it is about to be brought up to date.
    """
    own_key = context.request and context.request.session.session_key
    for table in _TABLES:
        keys = table.objects.filter(user=user).values("session_key")
        for session in Session.objects.filter(pk__in=keys).exclude(pk=own_key):
            if session.get_decoded().get(HASH_SESSION_KEY) != user.get_session_auth_hash():
                session.delete()


def forget_expired() -> None:
    SessionStore.clear_expired()
    for table in _TABLES:  # a row can be written just as its session ends
        table.objects.exclude(Exists(Session.objects.filter(pk=OuterRef("session_key")))).delete()
