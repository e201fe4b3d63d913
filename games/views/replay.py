from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.requests import Request
from games.actions import coaching, searches
from games.bots.catalogue import BOTS
from games.models import Search, Unreplayable
from games.queries import access
from games.queries.board import trouble_with
from games.queries.records import record_of
from games.queries.replay import Replay
from games.queries.review import review_of
from games.views.common import (
    LoginNeeded,
    refusals_told,
    step_asked_for,
    visible_match,
    whole_number,
)


@require_safe
@never_cache
def replay(request: Request, match_id: str) -> HttpResponse:
    match = visible_match(request, match_id)
    if not match.has_begun:
        return redirect(match)
    step = step_asked_for(request, match.step)
    shown = Replay(match, access.seat_of(match, request.user), step)
    context = {"match": match, "replay": shown}
    try:
        return render(request, _template_for(request, shown), context)
    except Unreplayable as error:
        response = render(
            request, "games/unreplayable.html", context | {"why": trouble_with(error)}
        )
        response["HX-Redirect"] = request.get_full_path()
        return response


def _template_for(request: Request, shown: Replay) -> str:
    """A step brings a new list of moves only if it has left the one that the page has."""
    if not request.htmx:
        return "games/replay.html"
    listed = whole_number(request.GET.get("listed"))
    has_the_list = listed in (None, shown.listed_after + 1)
    return "games/replay_board.html" if has_the_list else "games/replay_reply.html"


@require_safe
@never_cache
def record(request: Request, match_id: str) -> HttpResponse:
    match = visible_match(request, match_id)
    if not access.deal_is_revealed(match):
        raise PermissionDenied("The record stays secret while this deal is still being played.")
    coaching.note_record_read(match, request.user)
    download = {"Content-Disposition": f'attachment; filename="{match.game}-{match.pk}.json"'}
    return JsonResponse(
        record_of(match), json_dumps_params={"ensure_ascii": False}, headers=download
    )


@never_cache
def review(request: Request, match_id: str) -> HttpResponse:
    match = visible_match(request, match_id)
    reviewer = BOTS[match.game].reviewer
    if not (reviewer and match.is_over):
        return redirect(match)
    if request.method == "POST":
        if not request.user.is_authenticated:
            raise LoginNeeded(request.path)
        with refusals_told(request):
            searches.ask_for_chances(match, request.user)
        return redirect(request.path)
    context = {"match": match, "chances": match.searches.filter(kind=Search.Kind.CHANCES).first()}
    if request.htmx:
        return render(request, "games/chances.html", context)
    try:
        review = {
            "players": review_of(match, reviewer),
            "kings": reviewer.about_luck(match.options),
        }
        return render(request, "games/review.html", context | review)
    except (Unreplayable, ValueError):
        return redirect("replay", match.pk)  # which says why it can't be replayed
