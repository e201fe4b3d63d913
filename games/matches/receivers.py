from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from games.matches.views.help_marks import note_watched_as_a_visitor


@receiver(user_logged_in)
def remember_what_the_visitor_watched(request: HttpRequest, user: User, **kwargs: Any) -> None:
    note_watched_as_a_visitor(request, user)
