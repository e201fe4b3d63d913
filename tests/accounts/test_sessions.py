"""Two sites on one host, whose cookies a browser keeps in one jar."""

from django.contrib.sessions.models import Session
from django.test import Client

from tests.helpers import client_of, invite

HERE = {"Host": "127.0.0.1:8001"}
THEIRS = "k" * 32


def jar(**cookies):
    browser = Client(headers=HERE)
    browser.cookies.load(cookies)
    return browser


def test_another_sites_session_is_neither_replaced_nor_deleted(ann):
    browser = jar(sessionid=THEIRS, sessionid_8000=THEIRS)
    for request in (
        lambda: browser.get("/"),
        lambda: browser.post(invite(ann).get_invitation_url()),
        lambda: browser.post("/accounts/logout/"),
    ):
        assert set(request().cookies) <= {"csrftoken", "messages", "sessionid_8001"}
    assert browser.cookies["sessionid"].value == THEIRS


def test_a_guest_keeps_the_seat_when_another_site_takes_the_usual_name(ann):
    browser, match = jar(), invite(ann)
    browser.post(match.get_invitation_url())
    assert browser.cookies["sessionid"].value == browser.cookies["sessionid_8001"].value
    browser.cookies["sessionid"] = THEIRS
    assert browser.get(match.get_absolute_url()).status_code == 200


def test_a_session_under_the_usual_name_or_from_another_port_still_works(ann):
    key = client_of(ann).cookies["sessionid"].value
    for name in ("sessionid", "sessionid_8000"):
        assert jar(**{name: key}).get("/").context["user"] == ann


def test_logging_out_ends_the_session_under_both_names(ann):
    key = client_of(ann).cookies["sessionid"].value
    response = jar(sessionid=key, sessionid_8001=key).post("/accounts/logout/")
    assert response.cookies["sessionid"].value == response.cookies["sessionid_8001"].value == ""
    assert not Session.objects.exists()


def test_a_guest_under_the_usual_name_is_given_our_own_before_that_is_taken(player):
    key = client_of(player("Guest 1", is_guest=True)).cookies["sessionid"].value
    response = jar(sessionid=key).get("/", headers={"Accept": "text/html"})
    assert response.cookies["sessionid_8001"].value == key
