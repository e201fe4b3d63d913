"""Pages that belong to the site as a whole."""

from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.cache import cache_control, never_cache


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError:
        return HttpResponse("The database does not answer.", status=503, content_type="text/plain")
    return HttpResponse("ok", content_type="text/plain")


@cache_control(max_age=24 * 3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"art/icon-{n}.png"), "sizes": f"{n}x{n}", "type": "image/png", "purpose": p}
        for n in (192, 512)
        for p in ("any", "maskable")
    ]
    description = {
        "name": "Double Solitaire",
        "short_name": "Solitaire",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f7f1e6",
        "theme_color": "#14402e",
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "That page had been open too long, or cookies are off. Go back, reload and try again."
    response = render(request, "403.html", {"exception": message}, status=403)
    response["HX-Refresh"] = "true"
    return response
