"""Answers "try again" while the database or Redis is out of reach, or the site is too busy."""

import sys
from http import HTTPStatus

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults
from redis import RedisError

Outage = InterfaceError | OperationalError | RedisError


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles an exception, from a view or from any middleware."""
    if not isinstance(sys.exception(), Outage):
        return defaults.server_error(request)
    return try_again()


def try_again() -> HttpResponse:
    page = render_to_string("503.html")  # without the request, whose user is in the database
    return HttpResponse(page, status=HTTPStatus.SERVICE_UNAVAILABLE, headers={"Retry-After": "5"})
