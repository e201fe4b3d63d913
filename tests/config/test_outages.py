import pytest
from django.db import OperationalError, connection

from tests.helpers import client_of


def failing_with(error):
    def fail(*_):
        raise error

    return connection.execute_wrapper(fail)


@pytest.mark.parametrize("signed_in", [True, False], ids=["in middleware", "in a view"])
def test_a_database_failure_is_answered_with_try_again(client, ann, signed_in):
    client = client_of(ann) if signed_in else client
    client.raise_request_exception = False
    with failing_with(OperationalError("database is locked")):
        response = client.get("/lobby/")
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert "try again" in response.text


def test_a_bug_is_not_passed_off_as_an_outage(client, db):
    client.raise_request_exception = False
    with failing_with(KeyError()):
        assert client.get("/lobby/").status_code == 500


def test_the_health_check_fails_without_its_database(client, db):
    with failing_with(OperationalError("unable to open database file")):
        response = client.get("/healthz")
    assert (response.status_code, response.text) == (503, "The database does not answer.")
