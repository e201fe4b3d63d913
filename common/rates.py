"""Limits on how often one person may do something."""

import logging
import time
from dataclasses import dataclass

from django.core.cache import cache, caches
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from redis import RedisError

from common.cache import LocalCache

logger = logging.getLogger(__name__)

REDIS_LEFT_ALONE_FOR = 10  # seconds after it fails, since one that hangs costs each request a wait

SECONDS = {"minute": 60, "hour": 3600, "day": 86400}
_LIMITS = {
    # Translators: "most" is a count of something, such as "20 messages".
    "minute": _("Not so fast: the limit is %(most)s each minute. Please try again later."),
    "hour": _("Not so fast: the limit is %(most)s each hour. Please try again later."),
    "day": _("Not so fast: the limit is %(most)s each day. Please try again later."),
}

_ask_again_at = 0.0


class TooOften(Exception):
    """The message says what the limit is, in the language that was active."""


@dataclass(frozen=True)
class Rate:
    """`makemessages` finds the first two arguments, such as "%d move" and "%d moves"."""

    one: str
    many: str
    limit: int
    per: str  # a key of SECONDS

    def spend(self, who: object, times: int = 1) -> None:
        seconds = SECONDS[self.per]
        key = f"rate:{self.many.replace(' ', '-')}:{who}:{int(time.time()) // seconds}"
        if _count(key, times, 2 * seconds) > self.limit:
            most = ngettext(self.one, self.many, self.limit) % self.limit
            raise TooOften(_LIMITS[self.per] % {"most": most})


def forget_old_counts() -> None:
    if isinstance(local := caches["default"], LocalCache):  # Redis does so by itself
        local.forget_expired()


def _count(key: str, times: int, seconds: int) -> int:
    """Play goes on, uncounted, while Redis is down. Logging in, which needs its limit, does not."""
    global _ask_again_at
    if time.monotonic() < _ask_again_at:
        return 0
    try:
        return times if cache.add(key, times, seconds) else cache.incr(key, times)
    except ValueError:  # the cache was cleared between the two
        return times
    except RedisError:
        _ask_again_at = time.monotonic() + REDIS_LEFT_ALONE_FOR
        logger.warning("Redis does not answer, so limits on rates are not being kept.")
        return 0
