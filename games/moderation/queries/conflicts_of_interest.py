"""Nobody judges, or reads, their own case. An owner may when nobody else can."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import AuditEntry, Club, Entrant, Match, Report, Seat

FEELINGS_LAST = timedelta(days=7)  # after a match


def has_stake(
    user: User, player: User, match: Match | None, report: Report | None, club: Club | None = None
) -> bool:
    return (
        _players(user).filter(pk=player.pk).exists()
        or bool(match and _matches(user).filter(pk=match.pk).exists())
        or bool(report and report.reporter_id == user.pk)
        or bool(club and user.memberships.filter(club=club).exists())
    )


def has_stake_in_suspending(user: User, player: User) -> bool:
    """A suspension decides each match that the player has under way with somebody."""
    under_way = Match.objects.filter(
        seats__user=player, status=Match.Status.PLAYING, kind__in=Match.BETWEEN_PEOPLE
    )
    return _matches(user).filter(pk__in=under_way).exists()


def colleagues_of(user: User) -> list[User]:
    able = User.objects.with_perm("games.moderate").filter(is_staff=True)
    return list(able.exclude(pk=user.pk).exclude(suspended_until__gt=timezone.now()))


def reports_for(user: User) -> QuerySet[Report]:
    hidden = _own_cases(user)
    if user.is_superuser:
        for_others = Q(pk=None)
        for colleague in colleagues_of(user):
            in_reach = Q(player__is_staff=False, player__is_superuser=False)
            impartial = ~Q(pk__in=_own_cases(colleague))
            for_others |= impartial if colleague.is_superuser else impartial & in_reach
        hidden = hidden.filter(for_others)
    return Report.objects.exclude(pk__in=hidden)


def log_for(user: User) -> QuerySet[AuditEntry]:
    """An owner reads it all, since somebody must. It names no reporter."""
    if user.is_superuser:
        return AuditEntry.objects.all()
    return AuditEntry.objects.exclude(player=user).exclude(report__in=_own_cases(user))


def _own_cases(user: User) -> QuerySet[Report]:
    concerning = Q(reporter=user) | Q(player__in=_players(user)) | Q(match__in=_matches(user))
    return Report.objects.filter(concerning | Q(club__in=user.memberships.values("club")))


def _players(user: User) -> QuerySet[User]:
    """A moderator has a stake in their family, recent opponents, rivals and those they report."""
    lately = Q(result="") | Q(match__ended_at__gt=timezone.now() - FEELINGS_LAST)
    played = user.seats.filter(lately).values("match")
    opponents = Seat.objects.filter(match__in=played, user__isnull=False).values("user")
    racing = user.entries.filter(event__day=None, event__closed=False).values("event")
    rivals = Entrant.objects.filter(event__in=racing).values("user")
    in_season = User.objects.filter(
        seasons__season__in=user.seasons.filter(season__ended_at=None).values("season")
    )
    reported = user.reports.filter(closed_at=None).values("player")
    return User.objects.filter(
        Q(pk=user.pk)
        | Q(parent=user)
        | Q(pk__in=opponents)
        | Q(pk__in=rivals)
        | Q(pk__in=in_season)
        | Q(pk__in=reported)
    )


def _matches(user: User) -> QuerySet[Match]:
    """They have a stake in those players' matches, in rivals' attempts and in their seasons."""
    return Match.objects.filter(
        Q(pk__in=Seat.objects.filter(user__in=_players(user)).values("match"))
        | Q(event__in=user.entries.values("event"))
        | Q(season__in=user.seasons.values("season"))
    )
