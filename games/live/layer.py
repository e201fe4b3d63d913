import sys
import time

from channels.layers import InMemoryChannelLayer


class LocalLayer(InMemoryChannelLayer):
    """The in-memory layer, less its sweep of every socket on every message."""

    def __init__(self) -> None:
        # A socket leaves its groups as it closes, and until then must hear, however old it is.
        super().__init__(group_expiry=sys.maxsize)
        self._swept_at = 0.0

    def _clean_expired(self) -> None:
        if abs(time.time() - self._swept_at) > 60:
            self._swept_at = time.time()
            super()._clean_expired()  # type: ignore[misc]
