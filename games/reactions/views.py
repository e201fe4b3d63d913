from http import HTTPStatus

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from accounts.requests import UserRequest
from common.rates import TooOften
from games.matches.actions.changes import Refused
from games.matches.views.common import visible_match
from games.reactions import actions
from games.words import say


@require_POST
@login_required
def react(request: UserRequest, match_id: str) -> HttpResponse:
    try:
        actions.send(
            visible_match(request, match_id), request.user, request.POST.get("reaction", "")
        )
    except (Refused, TooOften) as refusal:
        is_too_often = isinstance(refusal, TooOften)
        status = HTTPStatus.TOO_MANY_REQUESTS if is_too_often else HTTPStatus.UNPROCESSABLE_ENTITY
        return HttpResponse(say(refusal), status=status, content_type="text/plain; charset=utf-8")
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_POST
@login_required
def collect(request: UserRequest, match_id: str) -> HttpResponse:
    return JsonResponse(actions.collect(visible_match(request, match_id), request.user))
