from tests.processes import *  # noqa: F403
