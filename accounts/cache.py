from django.core.cache.backends.locmem import LocMemCache


class LocalCache(LocMemCache):
    """For a site without Redis. Django's own keeps what has expired, and keys hold IP addresses."""

    def forget_expired(self) -> None:
        with self._lock:  # type: ignore[attr-defined]
            for key in list(filter(self._has_expired, self._cache)):  # type: ignore[attr-defined]
                self._delete(key)  # type: ignore[attr-defined]
