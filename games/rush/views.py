"""What is done in the waiting room. A button there has its value in its address."""

from accounts.requests import UserRequest
from games.matches.views.common import whole_number
from games.matches.views.moves import on_the_board
from games.models import Match
from games.rush.actions import room


def _asked(request: UserRequest, name: str) -> str:
    return request.POST.get(name) or request.GET.get(name, "")


@on_the_board
def ready(request: UserRequest, match_id: str) -> Match:
    return room.set_ready(match_id, request.user, is_ready=not _asked(request, "off"))


@on_the_board
def add_computer(request: UserRequest, match_id: str) -> Match:
    free = whole_number(_asked(request, "free"))
    return room.add_computer(match_id, request.user, _asked(request, "level"), free)


@on_the_board
def unseat(request: UserRequest, match_id: str) -> Match:
    return room.unseat(match_id, request.user, whole_number(_asked(request, "seat")))


@on_the_board
def seats(request: UserRequest, match_id: str) -> Match:
    return room.set_seats(match_id, request.user, whole_number(_asked(request, "seats")))


@on_the_board
def start_now(request: UserRequest, match_id: str) -> Match:
    return room.start_with_those_who_came(match_id, request.user)
