"""Closes the sockets of sessions that ended with no word to this process.

A session can expire, and a command such as `changepassword` has no way to reach a socket.
"""

from django.contrib.sessions.models import Session
from django.utils import timezone

from games import live

CHECK_EVERY = 3  # seconds

signed_in: dict[object, tuple[str, int]] = {}  # the session's key and the user of each socket


def close_ended_sockets() -> None:
    users = dict(signed_in.copy().values())
    current = Session.objects.filter(pk__in=users, expire_date__gt=timezone.now())
    for key in users.keys() - set(current.values_list("pk", flat=True)):
        live.shut_out(users[key], reload=False)
