from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.policy import Right
from accounts.requests import UserRequest
from games.matches.views.common import player

View = Callable[..., HttpResponseBase]


def for_parents(view: View) -> View:
    """Gives the view their `child`, if its address names one. Anybody else's is not found."""

    @never_cache
    @wraps(view)
    def guarded(request: UserRequest, child_id: int | None = None, **more: Any) -> HttpResponseBase:
        back = request.path if request.method == "GET" else reverse("family")
        parent = player(request, back, Right.HAVE_CHILDREN)
        if child_id is not None:
            more["child"] = get_object_or_404(parent.children, pk=child_id)
        return view(request, **more)

    return guarded
