"""Pages that belong to the site as a whole."""

import logging
import re
import tempfile

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from accounts import guests, mail
from accounts.models import ContactPage, User
from common import job_loop
from config.database import daily_backups, damage, sqlite
from games.notifications.actions import notices
from games.players.actions.accounts import GUEST_LASTS

logger = logging.getLogger(__name__)

SHORT_NAMES = {"Double Solitaire": "Solitaire"}  # under an icon
ROOM_NEEDED = 64 * 1024  # bytes, about what a move writes


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """Fails for what keeps this process from its work, and not for a mail or push server's sake."""
    faults = [fault for fault in (_database_fault(), _disk_fault(), *job_loop.faults()) if fault]
    status = 503 if faults else 200
    return HttpResponse("\n".join(faults) or "ok", status=status, content_type="text/plain")


def _database_fault() -> str:
    if found := damage.known():
        return str(found)
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return "The database does not answer."
    return ""


def _disk_fault() -> str:
    folder = sqlite.path().parent if sqlite.is_in_use() else settings.DATA_DIR
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(bytes(ROOM_NEEDED))
    except OSError as error:
        return f"The disk cannot be written to: {error.strerror}."
    return ""


@cache_control(private=True, max_age=24 * 3600)  # it varies with the cookies and the language
@vary_on_headers("User-Agent")
def manifest(request: HttpRequest) -> HttpResponse:
    """On Apple's Home Screen an app may start with no cookies, so a guest's starts at their link.

    No other browser is given that, since Chrome sends the manifest to Google to install an app.
    """
    user, start = request.user, "/"
    if isinstance(user, User) and user.is_guest and _is_apples_browser(request):
        start = f"{guests.way_back(user)}?app"
    icons = [
        {"src": static(f"art/icon-{n}.png"), "sizes": f"{n}x{n}", "type": "image/png", "purpose": p}
        for n in (192, 512)
        for p in ("any", "maskable")
    ]
    description = {
        "name": settings.SITE_NAME,
        "short_name": SHORT_NAMES.get(settings.SITE_NAME, settings.SITE_NAME),
        "description": gettext("Games of solitaire for one or for two, played at your own pace."),
        "lang": get_language(),
        "id": "/",
        "scope": "/",
        "start_url": start,
        "display": "standalone",
        "background_color": "#f7f1e6",
        "theme_color": "#14402e",
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")


def _is_apples_browser(request: HttpRequest) -> bool:
    """Every browser on an iPhone is Apple's, and an iPad calls itself a Macintosh."""
    agent = request.headers.get("User-Agent", "")
    return bool(re.search(r"\((iPhone|iPad|Macintosh).*AppleWebKit/(?!.*Chrome/)", agent[:500]))


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    """The page shows the same periods that the jobs go by."""
    context = {
        "guest_days": GUEST_LASTS.days,
        "notice_days": notices.KEPT_FOR.days,
        "mail_days": mail.GIVE_UP_AFTER.days,
        "refusal_days": mail.REFUSAL_SHOWN_FOR.days,
        "backup_months": daily_backups.MONTHS,
        "backs_up": sqlite.is_in_use(),
    }
    return render(request, "privacy.html", context)


@require_safe
def contact(request: HttpRequest) -> HttpResponse:
    page, admin = ContactPage.objects.first(), "admin:accounts_contactpage"
    edit_url = reverse(f"{admin}_change", args=[page.pk]) if page else reverse(f"{admin}_add")
    return render(request, "contact.html", {"page": page, "edit_url": edit_url})


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith("Origin checking failed"):
        return _wrong_origin(request)
    message = gettext(
        "That page had been open too long, or cookies are off. Go back, reload and try again."
    )
    response = render(request, "403.html", {"exception": message}, status=403)
    response["HX-Refresh"] = "true"
    return response


def _wrong_origin(request: HttpRequest) -> HttpResponse:
    logger.warning(
        "A form from %r was refused, as this site takes itself to be at %s://%s. If the first is "
        "its address, behind a proxy, set SITE_URL to that and TRUSTED_PROXIES to the proxy.",
        request.headers["Origin"][:100],
        request.scheme,
        request.get_host(),
    )
    message = gettext(
        "That form came from an address that this site doesn't know as its own. "
        "If you run the site, set SITE_URL: the log says more."
    )
    return render(request, "403.html", {"exception": message}, status=403)
