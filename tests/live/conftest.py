import pytest

from tests.servers import Server, url_of_test_database


@pytest.fixture(scope="module")
def _shared_server(django_db_setup):
    with Server(DATABASE_URL=url_of_test_database()) as running:
        yield running


@pytest.fixture
def server(_shared_server, transactional_db):
    """One for all the tests of a file."""
    logged = len(_shared_server.output)
    yield _shared_server
    assert "Traceback" not in _shared_server.output[logged:]
