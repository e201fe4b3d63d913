import pytest

from tests.processes import *  # noqa: F403
from tests.servers import Server, command_after, url_of_test_database

NO_JOBS = "from games import jobs; jobs.WORK = ()"  # the database is emptied under it


@pytest.fixture(scope="module")
def shared_server(django_db_setup):
    with Server(command=command_after(NO_JOBS), DATABASE_URL=url_of_test_database()) as running:
        yield running


@pytest.fixture
def server(shared_server, transactional_db):
    yield shared_server
    assert shared_server.bugs == []
