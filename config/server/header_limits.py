"""Limits on a request's line and headers, which uvicorn would await for ever, at any size."""

import asyncio
from string import punctuation
from urllib.parse import quote

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from config.server.bodies import MAX_BYTES, MAX_SECONDS

TOO_LARGE = f"Headers may be at most {MAX_BYTES // 1024} kB."


class LimitedHeaders(HttpToolsProtocol):
    _timer: asyncio.TimerHandle | None = None  # runs while a head is awaited
    _received = 0  # bytes of it

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_head()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._await_head()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._timer:
            self._received += len(data)
            if self._received > MAX_BYTES and not self.transport.is_closing():
                self.send_400_response(TOO_LARGE)

    def on_url(self, url: bytes) -> None:
        # Browsers escape what is not ASCII, but curl sends it as it was typed.
        super().on_url(url if url.isascii() else quote(url, safe=punctuation).encode())

    def on_headers_complete(self) -> None:
        self._received = len(self.url) + sum(len(name + value) + 4 for name, value in self.headers)
        if self._received > MAX_BYTES:
            raise ValueError(TOO_LARGE)  # which stops the parser, and is answered with a 400
        self._stop_waiting()
        super().on_headers_complete()

    def send_400_response(self, msg: str) -> None:
        super().send_400_response(TOO_LARGE if self._received > MAX_BYTES else msg)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def _await_head(self) -> None:
        self._timer = self._timer or self.loop.call_later(MAX_SECONDS, self.transport.close)

    def _stop_waiting(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._received = None, 0
