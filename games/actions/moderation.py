"""What moderators do. Each act tells the player, and is written to the audit log with it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from accounts import names
from accounts.models import User
from accounts.models.user import FOR_GOOD
from games import live
from games.actions import endings, notices, reports
from games.actions.changes import Refused, changing, lock_user
from games.models import AuditEntry, Match, Report
from games.queries import access
from games.queries.moderation import open_actions

Action = AuditEntry.Action


@dataclass(frozen=True)
class Act:
    moderator: User
    action: str
    player: User
    reason: str
    match: Match | None = None
    report: Report | None = None
    until: datetime | None = None
    new_name: str = ""


@transaction.atomic
def moderate(act: Act) -> None:
    if act.action not in open_actions(act.moderator, act.player, act.match, act.report):
        raise PermissionDenied("That can't be done here, or not by you.")
    lock_user(act.player)
    if news := _ACTS[act.action](act):
        notices.tell(act.player, f"{news} The reason: {act.reason}")
    AuditEntry.objects.create(
        moderator=act.moderator,
        action=act.action,
        player=act.player,
        match=act.match,
        report=act.report,
        reason=act.reason,
        until=act.until if act.action in (Action.MUTE, Action.SUSPEND) else None,
    )
    if act.report:
        dismissed = act.action == Action.DISMISS
        reports.close(
            act.report, f"and took no action: {act.reason}" if dismissed else "and acted."
        )


def _hide(act: Act) -> str:
    assert act.report
    assert act.report.message
    act.report.message.hidden = True
    act.report.message.save(update_fields=["hidden"])
    live.announce_to_players(act.report.message.match, "chat")
    return "A moderator removed a message of yours."


def _mute(act: Act) -> str:
    _set(act.player, muted_until=act.until)
    return f"A moderator muted you {_how_long(act.until)}. You can still play."


def _unmute(act: Act) -> str:
    _set(act.player, muted_until=None)
    return "You can chat again."


def _suspend(act: Act) -> str:
    _set(act.player, suspended_until=act.until, suspended_for=act.reason)
    endings.leave_everything(act.player, Match.Ending.DECIDED, keeping_own_games=True)
    live.shut_out(act.player.pk)
    return f"A moderator suspended you {_how_long(act.until)}."


def _reinstate(act: Act) -> str:
    _set(act.player, suspended_until=None, suspended_for="")
    return "Your suspension was lifted."


def _rename(act: Act) -> str:
    if act.new_name and names.is_reserved(act.new_name):
        raise Refused("That name is reserved.")
    act.player.username = act.new_name or User.objects.unused_name("Player")
    try:
        act.player.full_clean(exclude=["password"])
    except ValidationError as error:
        raise Refused(error.messages[0]) from None
    act.player.save(update_fields=["username", "username_key", "lookalike_key"])
    return f"A moderator changed your name to {act.player}. Log in with that from now on."


def _end(act: Act) -> str:
    assert act.match
    with changing(act.match.pk) as match:
        seat = access.seat_of(match, act.player)
        if not (seat and match.is_playing):
            raise Refused("That match is not being played.")
        endings.end(match, Match.Ending.DECIDED, seat.opponent.number if seat.opponent else None)
    return "A moderator ended one of your matches."


def _void(act: Act) -> str:
    assert act.match
    with changing(act.match.pk) as match:
        endings.void(match)
    return "A moderator made one of your matches void."


_ACTS: dict[str, Callable[[Act], str]] = {  # each returns what the player is told
    Action.DISMISS: lambda act: "",
    Action.WARN: lambda act: "This is a warning from a moderator.",
    Action.HIDE: _hide,
    Action.MUTE: _mute,
    Action.UNMUTE: _unmute,
    Action.SUSPEND: _suspend,
    Action.REINSTATE: _reinstate,
    Action.RENAME: _rename,
    Action.END: _end,
    Action.VOID: _void,
    Action.RESET_LINK: lambda act: "The site's owner made a link to reset your password.",
}


def _set(player: User, **fields: object) -> None:
    User.objects.filter(pk=player.pk).update(**fields)


def _how_long(until: datetime | None) -> str:
    if until is None or until >= FOR_GOOD:
        return "for good"
    return f"until {until.day} {until:%B %Y, %H:%M} UTC"
