"""What moderators are shown, and what they may do."""

from datetime import datetime

from allauth.mfa.utils import is_mfa_enabled
from django.db.models import QuerySet

from accounts import renaming
from accounts.models import User
from accounts.models.user import FOR_GOOD
from accounts.policy import Right, may
from common import dates
from games.models import AuditEntry, Club, Match, Report
from games.moderation.queries import conflicts_of_interest
from games.rules import Message
from games.words import in_turn, say


def open_reports(reader: User) -> QuerySet[Report]:
    reports = conflicts_of_interest.reports_for(reader).filter(closed_at=None)
    return reports.select_related("player").order_by("created_at")


def how_long(until: datetime | None) -> str:
    if until is None or until >= FOR_GOOD:
        # Translators: How long a player is muted or suspended.
        return say(Message("for good"))
    # Translators: How long a player is muted or suspended.
    return say(Message("until {time}", time=dates.moment_and_year(until)))


def details_of(entry: AuditEntry) -> str:
    return in_turn(
        entry.until and _it_lasts(entry.until),
        entry.renaming and f"{entry.renaming}.",
        entry.club_names and _club_was_renamed(*entry.club_names),
        entry.with_stake and Message("The owner had a stake in this, and nobody else could act."),
    )


def _it_lasts(until: datetime) -> Message:
    if until >= FOR_GOOD:
        return Message("It lasts for good.")
    return Message("It lasts until {time}.", time=dates.moment_and_year(until))


def _club_was_renamed(old: str, new: str) -> Message:
    return Message("The club was {old_name}, and is now {new_name}.", old_name=old, new_name=new)


def sanctions(user: User) -> QuerySet[AuditEntry]:
    """Lists what moderators have done about this player, as a guest too."""
    return AuditEntry.objects.filter(player__in=[user, *user.as_guest.all()])


def open_actions(
    moderator: User,
    player: User,
    match: Match | None,
    report: Report | None,
    club: Club | None = None,
) -> list[AuditEntry.Action]:
    """Lists what this moderator can do about this player, in this match, report or club."""
    if not moderator.has_perm("games.moderate"):
        return []
    case = player, match, report, club
    impartial = impartial_actions(moderator, *case)
    actions = _within_reach(moderator, *case)
    if not moderator.is_superuser or actions == impartial:
        return impartial
    for_others = {
        action
        for colleague in conflicts_of_interest.colleagues_of(moderator)
        for action in impartial_actions(colleague, *case)
    }
    return [action for action in actions if action in impartial or action not in for_others]


def impartial_actions(
    moderator: User, player: User, match: Match | None, report: Report | None, club: Club | None
) -> list[AuditEntry.Action]:
    """Keeps the actions in whose outcome this moderator has no stake."""
    if conflicts_of_interest.has_stake(moderator, player, match, report, club):
        return []
    actions = _within_reach(moderator, player, match, report, club)
    if conflicts_of_interest.has_stake_in_suspending(moderator, player):
        return [action for action in actions if action != AuditEntry.Action.SUSPEND]
    return actions


def _within_reach(
    moderator: User, player: User, match: Match | None, report: Report | None, club: Club | None
) -> list[AuditEntry.Action]:
    def in_reach(user: User | None) -> bool:
        if user and (user.is_staff or user.is_superuser):
            return moderator.is_superuser and not user.is_superuser
        return True

    on_player = in_reach(player) and player.is_active
    others = [seat.user for seat in match.seating if seat.user != moderator] if match else []
    on_match = match if all(map(in_reach, others)) else None
    on_login = on_player and moderator.is_superuser and may(player, Right.LOG_IN) and not report
    act = AuditEntry.Action
    possible = {
        act.DISMISS: report
        and not report.closed_at
        and (in_reach(player) or moderator.is_superuser),
        act.WARN: on_player,
        act.HIDE: on_player and report and report.message and not report.message.hidden,
        act.MUTE: on_player,
        act.SUSPEND: on_player,
        act.RENAME: on_player and renaming.name_of(player),
        act.RENAME_CLUB: club and club.organiser and (in_reach(player) or moderator.is_superuser),
        act.UNMUTE: on_player and player.is_muted,
        act.REINSTATE: on_player and player.is_suspended,
        act.END: on_match and on_match.is_playing,
        act.VOID: on_match and on_match.has_begun and on_match.ending != Match.Ending.VOID,
        act.RESET_LINK: on_login,
        act.CLEAR_TWO_FACTOR: on_login and is_mfa_enabled(player),
    }
    return [action for action, allowed in possible.items() if allowed]
