"""Reads request bodies on the event loop, so that a stalled upload never holds a thread."""

import asyncio
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, parse_cookie
from django.utils import translation
from django.utils.http import parse_header_parameters
from django.utils.translation import gettext, ngettext

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]
Application = Callable[..., Awaitable[None]]

MAX_BYTES = 64 * 1024
MAX_SECONDS = 15
MAX_DIGITS = 20
CHARSETS = ("utf-8", "utf8", "us-ascii", "iso-8859-1")  # Python has others that are not text


def read_whole_body(application: Application) -> Application:
    async def buffered(scope: Scope, receive: Receive, send: Send) -> None:
        if fault := _fault_in(scope["headers"]):
            return await _refuse(send, HTTPStatus.BAD_REQUEST, fault)
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        body, more = b"", True
        try:
            async with asyncio.timeout(MAX_SECONDS):
                while more and max(declared, len(body)) <= MAX_BYTES:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        return None
                    body, more = body + message.get("body", b""), message.get("more_body", False)
        except TimeoutError:
            with translation.override(language_of(scope)):
                reason = ngettext(
                    "A request must arrive within %(count)s second.",
                    "A request must arrive within %(count)s seconds.",
                    int(MAX_SECONDS),
                ) % {"count": MAX_SECONDS}
            return await _refuse(send, HTTPStatus.REQUEST_TIMEOUT, reason)
        if max(declared, len(body)) > MAX_BYTES:
            with translation.override(language_of(scope)):
                reason = gettext("A request may be at most %(size)d kB.") % {
                    "size": MAX_BYTES // 1024
                }
            return await _refuse(send, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)

        async def replay() -> dict[str, Any]:
            return {"type": "http.request", "body": body}

        if body and not declared:  # it came in chunks, and Django reads only a declared length
            scope["headers"].append((b"content-length", b"%d" % len(body)))
        return await application(scope, replay, send)

    return buffered


def language_of(scope: Scope) -> str:
    """Reads the cookie or the header, for a reply to a request that never reaches Django."""
    headers, request = dict(scope["headers"]), HttpRequest()
    request.COOKIES = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", b"").decode("latin-1")
    return translation.get_language_from_request(request)


def _fault_in(headers: list[tuple[bytes, bytes]]) -> str:
    """Django reads these headers before any of our code can catch what it raises."""
    if len(dict(headers).get(b"content-length", b"")) > MAX_DIGITS:
        return f"Content-Length may have at most {MAX_DIGITS} digits."
    content_type = b",".join(value for name, value in headers if name == b"content-type")
    try:
        kind, parameters = parse_header_parameters(content_type.decode("latin-1"))
    except (LookupError, TypeError, ValueError):
        return "That Content-Type can't be read."
    charsets = ("utf-8",) if kind == "application/x-www-form-urlencoded" else CHARSETS
    return "" if parameters.get("charset", "utf-8").lower() in charsets else "Send text as UTF-8."


async def _refuse(send: Send, status: int, reason: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": int(status), "headers": headers})
    await send({"type": "http.response.body", "body": reason.encode()})
