from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.requests import Request
from games.models import Unreplayable
from games.queries import access
from games.queries.board import trouble_with
from games.queries.records import record_of
from games.queries.replay import Replay
from games.views.common import visible_match, whole_number


@require_safe
@never_cache
def replay(request: Request, match_id: str) -> HttpResponse:
    match = visible_match(request, match_id)
    if not (match.is_playing or match.is_over):
        return redirect(match)
    step = min(max(whole_number(request.GET.get("ply")) or 0, 0), match.step)
    context = {"match": match, "replay": Replay(match, access.seat_of(match, request.user), step)}
    try:
        template = "games/replay_board.html" if request.htmx else "games/replay.html"
        return render(request, template, context)
    except Unreplayable as error:
        response = render(
            request, "games/unreplayable.html", context | {"why": trouble_with(error)}
        )
        response["HX-Redirect"] = request.get_full_path()
        return response


@require_safe
@never_cache
def record(request: Request, match_id: str) -> HttpResponse:
    match = visible_match(request, match_id)
    if not access.deal_is_revealed(match):
        raise PermissionDenied("The record stays secret while this deal is still being played.")
    download = {"Content-Disposition": f'attachment; filename="{match.game}-{match.pk}.json"'}
    return JsonResponse(
        record_of(match), json_dumps_params={"ensure_ascii": False}, headers=download
    )
