"""The page on which a moderator sees the evidence and acts."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.login.adapters import reset_link
from accounts.models import User
from accounts.models.user import FOR_GOOD
from accounts.requests import UserRequest
from common import dates
from games.matches.actions.changes import Refused
from games.models import AuditEntry, Club, Match, Report
from games.moderation.actions import moderation
from games.moderation.forms import ModerationForm
from games.moderation.queries import conflicts_of_interest
from games.moderation.queries.cases import details_of, sanctions
from games.words import say

HISTORY_SHOWN = 20


def desk(
    request: UserRequest,
    player: User,
    match: Match | None,
    report: Report | None,
    club: Club | None = None,
) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = ModerationForm(request.user, player, match, report, posted, club)
    with_stake = conflicts_of_interest.has_stake(request.user, player, match, report, club)
    if with_stake and not form.actions and not request.user.is_superuser:
        raise PermissionDenied(_("You have a stake in this case, so it is for another moderator."))
    if form.is_valid():
        act = form.act()
        try:
            moderation.moderate(act)
        except Refused as refusal:
            form.add_error(None, say(refusal))
        else:
            action = AuditEntry.Action(act.action).label
            messages.success(request, _("Done: %(action)s.") % {"action": action})
            if act.action == AuditEntry.Action.RESET_LINK:
                words = _("Give them this link, which works once: %(link)s")
                messages.info(request, words % {"link": reset_link(player)})
            return redirect(request.get_full_path())
    authors = User.objects.in_bulk({line["user"] for line in report.chat}) if report else {}
    others = conflicts_of_interest.reports_for(request.user).filter(player=player)
    others = others.exclude(pk=report.pk if report else 0)
    done = (sanctions(player) & conflicts_of_interest.log_for(request.user)).select_related(
        "moderator", "renaming"
    )
    context = {
        **admin.site.each_context(request),
        "title": f"{report}: {report.get_reason_display()}" if report else _("Act on a player"),
        "form": form,
        "player": player,
        "renamings": player.renamings.order_by("-pk")[:HISTORY_SHOWN],
        "match": match,
        "club": club,
        "report": report,
        "chat": [(authors[line["user"]], line) for line in report.chat] if report else [],
        "with_stake": with_stake,
        "suspension_is_for_another": AuditEntry.Action.SUSPEND not in form.actions
        and conflicts_of_interest.has_stake_in_suspending(request.user, player),
        "restrictions": list(_restrictions(player)),
        "other_reports": others.order_by("-pk")[:HISTORY_SHOWN],
        "sanctions": [(entry, details_of(entry)) for entry in done[:HISTORY_SHOWN]],
    }
    return render(request, "moderation/admin/desk.html", context)


def for_a_club(request: Any, pk: str) -> HttpResponse:
    if not request.user.has_perm("games.moderate"):
        raise PermissionDenied
    club = get_object_or_404(Club, pk=pk)
    return desk(request, club.named_by, None, None, club)


def _restrictions(player: User) -> Iterator[str]:
    if player.is_muted and (until := player.muted_until):
        for_now = _("Muted until %(time)s.") % {"time": dates.moment_and_year(until)}
        yield for_now if until < FOR_GOOD else _("Muted for good.")
    if player.is_suspended and (until := player.suspended_until):
        for_now = _("Suspended until %(time)s.") % {"time": dates.moment_and_year(until)}
        yield for_now if until < FOR_GOOD else _("Suspended for good.")
