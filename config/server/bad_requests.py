"""Answers 400 to what Django, or the database, would take for a fault of ours."""

from django.db import DataError
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin


class BadRequestMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if any("\0" in value for value in request.COOKIES.values()):
            return _refusal()
        if request.content_type == "multipart/form-data":
            try:
                request.POST  # noqa: B018
            except (LookupError, TypeError):  # from the headers of one of its parts
                return _refusal()
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """PostgreSQL can't be asked about a NUL, and not every query has a form to refuse one."""
        if isinstance(error, DataError):
            sent = (value for data in (request.GET, request.POST) for _, value in data.lists())
            if "\0" in request.path + "".join(map("".join, sent)):
                return _refusal()
        return None


def _refusal() -> HttpResponse:
    return HttpResponseBadRequest(render_to_string("400.html"))
