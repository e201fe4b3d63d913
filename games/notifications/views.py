"""The inbox, and its counts in the header."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.requests import UserRequest
from games.matches.screens.rows import pager_of
from games.notifications import inbox
from games.notifications.actions import notices


@require_safe
@login_required
@never_cache
def alerts(request: UserRequest) -> HttpResponse:
    """Draws the header's counts, with the latest notice for the page to show if it is new."""
    latest = inbox.listed(request.user).filter(read=False).first()
    return render(
        request, "notifications/alerts.html", {"latest": latest and inbox.line_for(latest)}
    )


@require_safe
@login_required
@never_cache
def inbox_page(request: UserRequest) -> HttpResponse:
    page = Paginator(inbox.listed(request.user), 30).get_page(request.GET.get("page"))
    lines = [inbox.line_for(notice) for notice in page]
    notices.mark_read(request.user)
    return render(request, "games/inbox.html", {"pager": pager_of(page), "lines": lines})
