"""Changing a member's name or a guest's or a child's nickname. Callers hold the user's lock."""

from django.core.exceptions import ValidationError
from django.template.defaultfilters import date
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from accounts import names
from accounts.models import User
from accounts.models.user import BETWEEN_RENAMINGS
from accounts.policy import Right, may


def has_a_nickname(user: User) -> bool:
    """Whoever can't be found by name has one that is nobody's own."""
    return not may(user, Right.BE_FOUND)


def name_of(user: User) -> str:
    return user.nickname if has_a_nickname(user) else user.username


def why_not_now(user: User) -> str:
    """Says why this player can't change their own name, or nothing if they can."""
    earlier = list(user.renamings.all())
    if any(each.by_moderator for each in earlier):
        return gettext("A moderator has changed your name, so it stays as it is.")
    # A member's own renamings have a key. The others are of a guest who became them.
    own = (each.at for each in earlier if has_a_nickname(user) or each.old_key)
    latest = max(filter(None, own), default=None)
    if latest and latest + BETWEEN_RENAMINGS > timezone.now():
        day = date(timezone.localtime(latest + BETWEEN_RENAMINGS), gettext("j F"))
        return gettext(
            "A name can be changed once in 30 days. You can change yours again on %(day)s."
        ) % {"day": day}
    return ""


def check(name: str, *, is_a_nickname: bool) -> None:
    names.validate(name)
    longest = names.MAX_NICKNAME if is_a_nickname else names.MAX_LENGTH
    if len(name) > longest:
        too_long = ngettext(
            "That is too long: the most is %(count)d character.",
            "That is too long: the most is %(count)d characters.",
            longest,
        )
        raise ValidationError(too_long % {"count": longest})
    if names.is_reserved(name):
        raise ValidationError(gettext("That name is reserved. Please choose another."))


def rename(user: User, name: str, *, by_moderator: bool = False) -> None:
    """A member's old name stays theirs. A nickname belongs to nobody, and may be empty."""
    old, name = name_of(user), names.tidy(name)
    if name or not has_a_nickname(user):
        check(name, is_a_nickname=has_a_nickname(user))
    if has_a_nickname(user):
        user.nickname, keys = name, {}
        user.save(update_fields=["nickname"])
    else:
        user.username = name
        user.clean()
        user.save(update_fields=["username", "username_key", "lookalike_key"])
        keys = {"old_key": names.key(old), "lookalike_key": names.lookalike_key(old)}
    if old:
        user.renamings.create(
            old_name=old, new_name=name, by_moderator=by_moderator, at=timezone.now(), **keys
        )
