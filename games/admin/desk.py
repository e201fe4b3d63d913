"""The page on which a moderator sees the evidence and acts."""

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.login import reset_link
from accounts.models import User
from accounts.requests import UserRequest
from games.actions import moderation
from games.actions.changes import Refused
from games.forms.moderation import ModerationForm
from games.models import AuditEntry, Club, Match, Report
from games.queries import stakes
from games.queries.moderation import details_of, how_long, sanctions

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
    with_stake = stakes.has_stake(request.user, player, match, report, club)
    if with_stake and not form.actions and not request.user.is_superuser:
        raise PermissionDenied("You have a stake in this case, so it is for another moderator.")
    if form.is_valid():
        act = form.act()
        try:
            moderation.moderate(act)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, f"Done: {AuditEntry.Action(act.action).label.lower()}.")
            if act.action == AuditEntry.Action.RESET_LINK:
                messages.info(
                    request, f"Give them this link, which works once: {reset_link(player)}"
                )
            return redirect(request.get_full_path())
    authors = User.objects.in_bulk({line["user"] for line in report.chat}) if report else {}
    others = stakes.reports_for(request.user).filter(player=player)
    others = others.exclude(pk=report.pk if report else 0)
    done = (sanctions(player) & stakes.log_for(request.user)).select_related(
        "moderator", "renaming"
    )
    context = {
        **admin.site.each_context(request),
        "title": f"{report}: {report.get_reason_display()}" if report else "Act on a player",
        "form": form,
        "player": player,
        "renamings": player.renamings.order_by("-pk")[:HISTORY_SHOWN],
        "match": match,
        "club": club,
        "report": report,
        "chat": [(authors[line["user"]], line) for line in report.chat] if report else [],
        "with_stake": with_stake,
        "muted": player.is_muted and how_long(player.muted_until),
        "suspended": player.is_suspended and how_long(player.suspended_until),
        "other_reports": others.order_by("-pk")[:HISTORY_SHOWN],
        "sanctions": [(entry, details_of(entry)) for entry in done[:HISTORY_SHOWN]],
    }
    return render(request, "admin/games/desk.html", context)
