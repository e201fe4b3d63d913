from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache


class LocalCache(LocMemCache):
    """Serves a site without Redis. Django's own keeps expired keys, which hold IP addresses."""

    def forget_expired(self) -> None:
        with self._lock:  # type: ignore[attr-defined]
            for key in list(filter(self._has_expired, self._cache)):  # type: ignore[attr-defined]
                self._delete(key)  # type: ignore[attr-defined]


class SharedCache(RedisCache):
    def clear(self) -> None:
        """Django's would empty the whole of Redis, which other sites may be using."""
        redis = self._cache.get_client(write=True)  # type: ignore[attr-defined]
        for key in redis.scan_iter(f"{self.key_prefix}:*"):
            redis.delete(key)
