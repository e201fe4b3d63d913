"""Limits on a request's line and headers, which uvicorn would await for ever, at any size."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from config.bodies import MAX_BYTES, MAX_SECONDS


class BoundedHeads(HttpToolsProtocol):
    _timer: asyncio.TimerHandle | None = None  # runs while a head is awaited
    _received = 0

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
                self.send_400_response(f"Headers may be at most {MAX_BYTES // 1024} kB.")

    def on_headers_complete(self) -> None:
        self._stop_waiting()
        super().on_headers_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def _await_head(self) -> None:
        self._timer = self._timer or self.loop.call_later(MAX_SECONDS, self.transport.close)

    def _stop_waiting(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._received = None, 0
