from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete
from django.dispatch import receiver

from accounts.models import User
from games import live


@receiver(post_delete, sender=Session)
def close_the_sockets_of_an_ended_session(instance: Session, **kwargs: Any) -> None:
    if user_id := instance.get_decoded().get(SESSION_KEY):
        live.shut_out(user_id, reload=False)


@receiver([password_changed, password_reset])
def close_the_sockets_of_the_old_password(user: User, **kwargs: Any) -> None:
    """A socket is sent its player's boards, whether or not its session has a known device."""
    live.shut_out(user.pk, reload=False)
