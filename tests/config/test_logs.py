import logging

import pytest
from django.db import OperationalError

from config.server.logs import Formatter
from tests import helpers

pytestmark = pytest.mark.slow


def logged(message, error=None):
    exc_info = error and (type(error), error, error.__traceback__)
    return Formatter().format(logging.LogRecord("a", logging.ERROR, "", 0, message, (), exc_info))


def raised(error):
    with pytest.raises(type(error)):
        raise error
    return error


@pytest.mark.parametrize(
    "line",
    [
        "Forbidden: /invitations/hunter2/decline/",
        "Referer was /accounts/login/?next=%2Finvitations%2Fhunter2%2F",
        "/accounts/password/reset/key/1-hunter2/",
        "/accounts/confirm-email/hunter2/",
        "/accounts/unsubscribe/1:hunter2/",
        "cannot reach redis://:hunter2@localhost",
        "cannot reach smtp://ann:a@hunter2@localhost",
        "duplicate key\nDETAIL:  Key (token)=(hunter2) already exists.",
    ],
)
def test_secrets_are_kept_out_of_messages_and_tracebacks(line):
    for text in logged(line), logged("It failed", raised(ValueError(line))):
        assert "hunter2" not in text
        assert "[secret]" in text


def test_a_bug_gets_a_traceback_and_an_outage_only_its_reason():
    assert "Traceback" in logged("It failed", raised(KeyError("seat")))
    outage = logged("It failed", raised(OperationalError("database is locked")))
    assert outage.endswith("It failed\n  OperationalError: database is locked")


def test_the_servers_log_holds_no_token_password_or_key(serve, visitor, settings, ann):
    match, server = helpers.invite(ann), serve()
    browser = visitor(server)
    browser.get(match.get_invitation_url())
    browser.log_in("Nobody")
    assert browser.post(match.get_invitation_url()).status_code == 403
    server.stop()
    assert "CSRF token missing.): /invitations/[secret]" in server.output
    for secret in (match.token, "a long password", settings.SECRET_KEY):
        assert secret not in server.output
