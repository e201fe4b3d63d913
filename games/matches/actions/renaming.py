"""Changes a player's name, and tells the tables that show it."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from accounts import names, renaming
from accounts.models import User
from games import live
from games.matches.actions.changes import Refused, lock_users
from games.rules import Message


@transaction.atomic
def rename(user: User, name: str) -> None:
    (player,) = lock_users(user)
    if names.tidy(name) == renaming.name_of(player):
        return
    if reason := renaming.why_not_now(player):
        raise Refused(reason)
    try:
        renaming.rename(player, name)
    except ValidationError as error:
        raise Refused(error.messages[0]) from None
    except IntegrityError:
        raise Refused(Message("That name has just been taken.")) from None
    live.announce_person(player)
