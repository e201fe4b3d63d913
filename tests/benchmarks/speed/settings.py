"""The real settings, and the few addresses that the benchmark adds."""

from config.settings import *  # noqa: F403
from config.settings import MIDDLEWARE

ROOT_URLCONF = "tests.benchmarks.speed.probes"
MIDDLEWARE = ["tests.benchmarks.speed.counting.counted", *MIDDLEWARE]
