"""Limits on how often one person may do something."""

import logging
import time
from dataclasses import dataclass

from django.core.cache import cache, caches
from django.utils.translation import gettext, ngettext_lazy
from redis import RedisError

from accounts.cache import LocalCache

logger = logging.getLogger(__name__)

REDIS_LEFT_ALONE_FOR = 10  # seconds after it fails, since one that hangs costs each request a wait

# A whole sentence for each Rate's `what` and `per`, since other languages inflect them.
LIMITS = {
    ("new guests", "hour"): ngettext_lazy(
        "Not so fast: the limit is %(limit)d new guest each hour.",
        "Not so fast: the limit is %(limit)d new guests each hour.",
        "limit",
    ),
    ("challenges", "hour"): ngettext_lazy(
        "Not so fast: the limit is %(limit)d challenge each hour.",
        "Not so fast: the limit is %(limit)d challenges each hour.",
        "limit",
    ),
    ("new matches", "hour"): ngettext_lazy(
        "Not so fast: the limit is %(limit)d new match each hour.",
        "Not so fast: the limit is %(limit)d new matches each hour.",
        "limit",
    ),
    ("hints", "minute"): ngettext_lazy(
        "Not so fast: the limit is %(limit)d hint each minute.",
        "Not so fast: the limit is %(limit)d hints each minute.",
        "limit",
    ),
    ("messages", "minute"): ngettext_lazy(
        "Not so fast: the limit is %(limit)d message each minute.",
        "Not so fast: the limit is %(limit)d messages each minute.",
        "limit",
    ),
    ("searches", "hour"): ngettext_lazy(
        "Not so fast: the limit is %(limit)d search each hour.",
        "Not so fast: the limit is %(limit)d searches each hour.",
        "limit",
    ),
    ("reports", "day"): ngettext_lazy(
        "Not so fast: the limit is %(limit)d report each day.",
        "Not so fast: the limit is %(limit)d reports each day.",
        "limit",
    ),
    ("moves", "minute"): ngettext_lazy(
        "Not so fast: the limit is %(limit)d move each minute.",
        "Not so fast: the limit is %(limit)d moves each minute.",
        "limit",
    ),
    ("races", "day"): ngettext_lazy(
        "Not so fast: the limit is %(limit)d race each day.",
        "Not so fast: the limit is %(limit)d races each day.",
        "limit",
    ),
    ("club names", "day"): ngettext_lazy(
        "Not so fast: the limit is %(limit)d club name each day.",
        "Not so fast: the limit is %(limit)d club names each day.",
        "limit",
    ),
    ("joinings of a club", "day"): ngettext_lazy(
        "Not so fast: the limit is %(limit)d joining of a club each day.",
        "Not so fast: the limit is %(limit)d joinings of a club each day.",
        "limit",
    ),
    ("seasons", "day"): ngettext_lazy(
        "Not so fast: the limit is %(limit)d season each day.",
        "Not so fast: the limit is %(limit)d seasons each day.",
        "limit",
    ),
    ("downloads of your data", "hour"): ngettext_lazy(
        "Not so fast: the limit is %(limit)d download of your data each hour.",
        "Not so fast: the limit is %(limit)d downloads of your data each hour.",
        "limit",
    ),
    ("confirmation links", "hour"): ngettext_lazy(
        "Not so fast: the limit is %(limit)d confirmation link each hour.",
        "Not so fast: the limit is %(limit)d confirmation links each hour.",
        "limit",
    ),
    ("reviews", "hour"): ngettext_lazy(
        "Not so fast: the limit is %(limit)d review each hour.",
        "Not so fast: the limit is %(limit)d reviews each hour.",
        "limit",
    ),
    ("practice games", "hour"): ngettext_lazy(
        "Not so fast: the limit is %(limit)d practice game each hour.",
        "Not so fast: the limit is %(limit)d practice games each hour.",
        "limit",
    ),
    ("tests", "hour"): ngettext_lazy(
        "Not so fast: the limit is %(limit)d test each hour.",
        "Not so fast: the limit is %(limit)d tests each hour.",
        "limit",
    ),
}

_ask_again_at = 0.0


class TooOften(Exception):
    """The message says what the limit is, in the language that was active."""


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
            in_english = f"Not so fast: the limit is %(limit)d {self.what} each {self.per}."
            limit = LIMITS.get((self.what, self.per), in_english) % {"limit": self.limit}
            advice = gettext("Please try again later.")
            raise TooOften(f"{limit} {advice}")


def forget_old_counts() -> None:
    if isinstance(local := caches["default"], LocalCache):  # Redis does so by itself
        local.forget_expired()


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
