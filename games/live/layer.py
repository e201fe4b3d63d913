import time

from channels.layers import InMemoryChannelLayer


class LocalLayer(InMemoryChannelLayer):
    """The in-memory layer, less its sweep of every socket on every message."""

    _swept_at = 0.0

    def _clean_expired(self) -> None:
        if time.monotonic() - self._swept_at > 60:
            self._swept_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
