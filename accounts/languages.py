"""Which language a visitor gets: their account's, the one that they chose, or their browser's."""

from contextlib import suppress
from inspect import getclosurevars, isfunction

from django.conf import settings
from django.conf.locale import LANG_INFO
from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils import translation
from django.utils.text import capfirst
from django.utils.translation.trans_real import parse_accept_lang_header

from accounts.models.user import User, is_offered


def on_offer() -> list[tuple[str, str]]:
    """Pairs each language's code with its own name for itself, if there are several."""
    named = [
        (code, str(capfirst(LANG_INFO.get(code, {}).get("name_local", name))))
        for code, name in settings.LANGUAGES
    ]
    return sorted(named, key=lambda each: each[1]) if len(named) > 1 else []


def chosen_in(request: HttpRequest) -> str:
    code = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return code if is_offered(code) else ""


def asked_for(request: HttpRequest) -> str:
    """Reads the cookie, or else the browser's header. Many programs send neither."""
    by_browser = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    has_a_wish = chosen_in(request) or any(code != "*" for code, _weight in by_browser)
    return translation.get_language_from_request(request) if has_a_wish else ""


def start_with(request: HttpRequest, newcomer: User) -> None:
    """A new guest or member goes on in the visitor's language, for good if that was a choice."""
    if not newcomer.fixed_language:
        newcomer.language = asked_for(request) or newcomer.language
        newcomer.language_is_fixed = bool(chosen_in(request))


def speak(request: HttpRequest, language: str) -> None:
    """Sets the request's language too, so that LocaleMiddleware labels the response with it."""
    translation.activate(language)
    request.LANGUAGE_CODE = language


def page_to_return_to(request: HttpRequest) -> str:
    """Gives this page, or home if it is the answer to a form and can't be opened again."""
    is_a_page = request.method != "POST" or _answers_a_get(request.path)
    return request.get_full_path() if is_a_page else "/"


def _answers_a_get(path: str) -> bool:
    with suppress(Resolver404):
        view: object = resolve(path).func
        while isfunction(view):
            # `require_POST` leaves no other mark on a view.
            if "GET" not in getclosurevars(view).nonlocals.get("request_method_list", ["GET"]):
                return False
            view = getattr(view, "__wrapped__", None)
        return True
    return False
