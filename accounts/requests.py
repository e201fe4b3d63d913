from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from accounts.models import User


class Request(HttpRequest):
    """A request as our middleware leaves it."""

    htmx: HtmxDetails


class UserRequest(Request):
    """A request that has passed `login_required`."""

    user: User
