"""Limits on how often one person may do something."""

import logging
import time
from dataclasses import dataclass

from django.core.cache import cache
from redis import RedisError

logger = logging.getLogger(__name__)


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
        try:
            spent = 1 if cache.add(key, 1, 2 * seconds) else cache.incr(key)
        except RedisError:
            # Play goes on while Redis is down. Logging in, which needs its limit, does not.
            logger.warning("Redis does not answer, so %s are not being counted.", self.what)
            return
        if spent > self.limit:
            raise TooOften(
                f"Not so fast: the limit is {self.limit} {self.what} each {self.per}. "
                "Please try again later."
            )
