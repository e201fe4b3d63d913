"""Fixtures for tests of real processes. Whatever they start or open ends with the test."""

from contextlib import ExitStack

import pytest
from django.db import connection

from tests.servers import Server, url_of_test_database
from tests.services import Redis
from tests.visitors import Visitor

__all__ = ["on_sqlite", "redis", "running", "serve", "visitor"]


@pytest.fixture
def running():
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def serve(transactional_db):
    """Starts a server, or a worker, on the tests' own database."""
    # Its own stack, so that they stop before that database is emptied.
    with ExitStack() as stack:
        yield lambda kind=Server, **env: stack.enter_context(
            kind(**{"DATABASE_URL": url_of_test_database()} | env)
        )


@pytest.fixture
def visitor():
    visitors = []

    def arrive(site, user=None):
        visitors.append(Visitor(site, user))
        return visitors[-1]

    yield arrive
    for each in visitors:
        each.close()


@pytest.fixture
def redis(running):
    return running(Redis())


@pytest.fixture
def on_sqlite():
    if connection.vendor != "sqlite":
        pytest.skip("The run on SQLite covers this.")
