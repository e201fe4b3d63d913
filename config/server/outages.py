"""Answers "try again" while the database or Redis can't be used, or the site is too busy."""

import sqlite3
import sys
from collections.abc import Iterator
from http import HTTPStatus

from django.db import InterfaceError, OperationalError
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults
from redis import RedisError

met_damage = Signal()


def is_outage(error: BaseException | None) -> bool:
    """Says whether the fault lies with a service or a disk, and is no bug of ours."""
    return isinstance(error, InterfaceError | OperationalError | RedisError) or is_damage(error)


def is_damage(error: BaseException | None) -> bool:
    codes = (getattr(each, "sqlite_errorcode", 0) & 0xFF for each in causes_of(error))
    return not {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}.isdisjoint(codes)


def causes_of(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles an exception, from a view or from any middleware."""
    if is_damage(sys.exception()):
        met_damage.send(None)
    return try_again() if is_outage(sys.exception()) else defaults.server_error(request)


def try_again() -> HttpResponse:
    page = render_to_string("503.html")  # without the request, whose user is in the database
    return HttpResponse(page, status=HTTPStatus.SERVICE_UNAVAILABLE, headers={"Retry-After": "5"})
