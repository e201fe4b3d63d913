import pytest
from django.test import Client

from games.sockets.consumer import MAX_SOCKETS_AN_ADDRESS
from tests.helpers import text

pytestmark = pytest.mark.slow

SITE = "https://cards.example.org"
FORWARDED = {"Host": "cards.example.org", "X-Forwarded-Proto": "https"}


def test_a_proxy_that_was_not_declared_is_not_believed(serve):
    server = serve(SITE_URL=SITE, TRUSTED_PROXIES="192.0.2.1")
    assert server.get("/", headers=FORWARDED).headers["Location"] == f"{SITE}/"


def test_a_trusted_proxy_gives_the_scheme_and_the_clients_address(serve, visitor):
    server = serve(SITE_URL=SITE, TRUSTED_PROXIES="127.0.0.0/8")
    said = server.get("/", headers=FORWARDED).headers
    assert said["Strict-Transport-Security"] == "max-age=31536000"  # and no other host is bound
    proxy = visitor(server)
    for n in range(MAX_SOCKETS_AN_ADDRESS + 1):
        socket = proxy.socket(**{"Origin": SITE, "X-Forwarded-For": f"192.0.2.{n}"})
    assert socket.follow("lobby") == "following"
    assert server.bugs == []


def test_behind_a_proxy_with_no_site_url_the_setting_is_named(db, caplog):
    client = Client(enforce_csrf_checks=True, headers={"Host": "127.0.0.1:8000", "Origin": SITE})
    response = client.post("/accounts/login/")
    assert response.status_code == 403
    assert "cookies" not in text(response, "main")
    assert "set SITE_URL" in caplog.text
