"""Limits on how often one person may do something."""

import logging
import time
from dataclasses import dataclass

from django.core.cache import cache
from redis import RedisError

logger = logging.getLogger(__name__)

REDIS_LEFT_ALONE_FOR = 10  # seconds after it fails, since one that hangs costs each request a wait

_ask_again_at = 0.0


class TooOften(Exception):
    """The message says what the limit is."""


@dataclass(frozen=True)
class Rate:
    what: str  # plural: "messages"
    limit: int
    per: str  # a key of SECONDS

    SECONDS = {"minute": 60, "hour": 3600, "day": 86400}

    def spend(self, who: object) -> None:
        seconds = self.SECONDS[self.per]
        key = f"rate:{self.what.replace(' ', '-')}:{who}:{int(time.time()) // seconds}"
        if _count(key, 2 * seconds) > self.limit:
            raise TooOften(
                f"Not so fast: the limit is {self.limit} {self.what} each {self.per}. "
                "Please try again later."
            )


def _count(key: str, seconds: int) -> int:
    """Play goes on, uncounted, while Redis is down. Logging in, which needs its limit, does not."""
    global _ask_again_at
    if time.monotonic() < _ask_again_at:
        return 0
    try:
        return 1 if cache.add(key, 1, seconds) else cache.incr(key)
    except ValueError:  # the cache was cleared between the two
        return 1
    except RedisError:
        _ask_again_at = time.monotonic() + REDIS_LEFT_ALONE_FOR
        logger.warning("Redis does not answer, so limits on rates are not being kept.")
        return 0
