"""The real settings, and the few addresses that the benchmark adds."""

from config.settings import *  # noqa: F403
from config.settings import MIDDLEWARE

ROOT_URLCONF = "tests.benchmarks.speed.probes"
MIDDLEWARE = ["tests.benchmarks.speed.queries.counted_on_request", *MIDDLEWARE]
