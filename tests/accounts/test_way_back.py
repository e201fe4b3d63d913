"""A guest has a nickname, and a secret way back to their seat."""

import pytest
from django.test import Client

from accounts.models import SignUpPolicy, User
from games.models import AuditEntry
from games.moderation.actions import reports
from games.moderation.actions.moderation import Act, moderate
from tests.accounts.test_login import sign_up
from tests.config.test_logs import logged
from tests.helpers import KLONDIKE, client_of, fresh, html, invite, text, url


@pytest.fixture
def match(client, ann):
    """The client is Gran, a guest in it."""
    invitation = invite(ann, public=True)
    client.post(invitation.get_invitation_url(), {"name": "  Gran\u00a0 Jo "})
    return fresh(invitation)


@pytest.fixture
def link(client, match):
    return html(client.get(url("table", match))).select_one("[data-return]")["data-return"]


def who(browser):
    return str(browser.get("/lobby/").wsgi_request.user)


def test_a_nickname_is_marked_as_a_guests_and_reserves_nothing(match, ann):
    assert text(client_of(ann).get(url("table", match)), ".player.far bdi") == "Gran Jo (guest)"
    for name in ("Ann", "Gran Jo"):
        other = Client()
        other.post(invite(ann).get_invitation_url(), {"name": name})
        assert who(other) == f"{name} (guest)"
    assert sign_up(Client(), "Gran Jo").status_code == 302


@pytest.mark.parametrize("name", ["Admin", "x" * 21, "<b>", "Al (guest)", "one\u202eowt", "a\0"])
def test_a_bad_nickname_is_refused_and_kept_and_seats_nobody(client, ann, name):
    match = invite(ann)
    response = client.post(match.get_invitation_url(), {"name": name})
    assert (response.status_code, bool(text(response, ".errorlist"))) == (422, True)
    assert html(response).select_one("[name=name]").has_attr("value")
    assert (fresh(match).is_waiting, User.objects.count()) == (True, 1)


def test_a_member_who_sends_a_name_keeps_their_own(ann, bob):
    client_of(bob).post(invite(ann).get_invitation_url(), {"name": "Robert"})
    assert str(User.objects.get(pk=bob.pk)) == "Bob"


def test_a_moderator_removes_a_nickname_for_good(client, match, ann, bob, moderator):
    gran = match.seating[1].user
    report = reports.file(ann, gran, "name", "", match)
    moderate(Act(moderator, "rename", gran, "Not nice.", report=report))
    assert "changed your name to Guest" in text(client.get("/inbox/"))
    client.post(invite(bob).get_invitation_url(), {"name": "Gran Jo"})
    assert client.post("/accounts/name/", {"name": "Gran Jo"}).status_code == 422
    assert who(client) == gran.username
    sign_up(client, "Jo")
    assert client.post("/accounts/name/", {"name": "Gran Jo"}).status_code == 422
    assert str(AuditEntry.objects.get().renaming) == "From Gran Jo to no nickname"


def test_opening_the_link_only_asks_and_a_post_signs_in(match, link):
    browser = Client(enforce_csrf_checks=True)
    page = browser.get(link)
    assert text(page, "h1") == "Carry on as Gran Jo (guest) ?"
    assert (browser.post(link).status_code, who(browser)) == (403, "AnonymousUser")
    token = {"csrfmiddlewaretoken": browser.cookies["csrftoken"].value}
    assert browser.post(link, token).url == match.get_absolute_url()
    assert who(browser) == "Gran Jo (guest)"


def test_only_the_guest_is_shown_it_and_logs_never_are(match, link, ann, moderator):
    secret = link.rpartition("-")[2].strip("/")
    for browser in (Client(), client_of(ann), client_of(moderator)):
        for path in (url("table", match), match.get_invitation_url(), "/manifest.webmanifest"):
            assert secret not in browser.get(path, follow=True, HTTP_USER_AGENT=APPLES[0]).text
    assert secret not in logged(f"Not Found: {link}")


@pytest.mark.parametrize("as_guest", [False, True])
def test_it_replaces_a_session_only_after_a_warning(link, bob, as_guest):
    browser = Client() if as_guest else client_of(bob)
    browser.post("/matches/new/", {"game": KLONDIKE})
    before = who(browser)
    assert before in text(browser.post(link), ".note")
    assert who(browser) == before
    browser.post(link, {"instead": ""})
    assert who(browser) == "Gran Jo (guest)"


def test_a_new_link_ends_the_old_one_and_whoever_came_in_by_it(client, link):
    thief = Client()
    thief.post(link)
    new = html(client.post("/accounts/keep/", follow=True)).select_one("#secret-link")["value"]
    assert (who(client), who(thief)) == ("Gran Jo (guest)", "AnonymousUser")
    assert [Client().post(each).status_code for each in (link, new)] == [404, 302]


@pytest.mark.parametrize("how", ["sign-up", "login", "guests off", "private", "altered"])
def test_it_ends(client, link, bob, settings, how):
    if how == "sign-up":
        sign_up(client, "Jo")
    elif how == "login":
        client.post("/accounts/login/", {"login": "Bob", "password": "a long password"})
    elif how == "private":
        SignUpPolicy.objects.create(mode="private")
    settings.GUESTS = how != "guests off"
    browser = Client()
    browser.post(link.replace("-", "0-") if how == "altered" else link)
    assert "_auth_user_id" not in browser.session


WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)"
APPLES = [
    f"Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) {WEBKIT} Version/17.5 Safari/604.1",
    f"Mozilla/5.0 (iPad; CPU OS 17_5 like Mac OS X) {WEBKIT} CriOS/126.0 Safari/604.1",
    f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {WEBKIT} Version/17.5 Safari/605.1.15",
]
OTHERS = [
    f"Mozilla/5.0 (Linux; Android 10; K) {WEBKIT} Chrome/126.0.0.0 Mobile Safari/537.36",
    f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {WEBKIT} Chrome/126.0.0.0 Safari/537.36",
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 14.5; rv:127.0) Gecko/20100101 Firefox/127.0",
    "",
]


def start_url(browser, agent):
    return browser.get("/manifest.webmanifest", headers={"User-Agent": agent}).json()["start_url"]


def test_only_apples_browsers_are_given_it_in_the_manifest(client, link):
    assert {start_url(client, agent) for agent in OTHERS} == {"/"}
    assert all("/accounts/return/" in start_url(client, agent) for agent in APPLES)
    assert "User-Agent" in client.get("/manifest.webmanifest")["Vary"]


def test_an_app_on_the_home_screen_starts_there_and_still_opens_once_it_has_ended(client, link):
    start = start_url(client, APPLES[0])
    assert link.endswith(start.removesuffix("?app"))
    assert (client.get(start).url, Client().get(start).status_code) == ("/", 200)
    sign_up(client, "Jo")
    assert Client().get(start).url == start_url(client, APPLES[0]) == "/"


def test_a_used_invitation_tells_a_guest_how_to_get_back(match):
    said = text(Client().get(match.get_invitation_url()), "main")
    assert "secret link" in said
    assert "Log in" not in said


def test_the_login_page_does_too_and_signing_up_offers_the_nickname(client, match):
    assert "Open your secret link" in text(Client().get("/accounts/login/"))
    assert html(client.get("/accounts/signup/")).select_one("[name=username]")["value"] == "Gran Jo"
