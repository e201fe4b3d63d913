"""A private site, and what becomes of guests at the door."""

import re

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.totp.internal.auth import TOTP
from django.core import mail
from django.test import Client

from accounts.login.adapters import reset_link
from accounts.models import SignUpLink, SignUpPolicy, User
from accounts.models.user import FOR_GOOD
from tests.accounts.test_login import log_in, sign_up
from tests.helpers import KLONDIKE, client_of, fresh, html, invite, make, text, url
from tests.site.test_routes import ROWS, outcome, paths_of_routes

pytestmark = pytest.mark.django_db


@pytest.fixture
def table(client):
    """The client is a guest, with a game at this address."""
    return client.post("/matches/new/", {"game": KLONDIKE}).url


def test_a_private_site_shows_strangers_and_guests_only_the_way_in(
    client, table, admin_client, match, ann, bob, eve, player
):
    paths = paths_of_routes(match, ann, bob, eve, player)
    admin_client.post("/admin/accounts/signuppolicy/add/", {"mode": "private"})
    harmless = re.compile(
        "account_|mfa_|health|manifest|service_worker|unsubscribe|language|privacy|contact"
        "|carry_on|child_way_in"
    )
    for visitor, theirs in ((Client(), set()), (client, {"export", "close_account"})):
        tried = [(row, path) for row, path in zip(ROWS, paths, strict=True)]
        let_in = {
            row[1]
            for row, path in tried
            if not harmless.match(row[1]) and outcome(visitor, row[0], path) != "L"
        }
        assert let_in == theirs
    assert "This site is private" in text(client.get(table, follow=True))
    assert "isn't open" in text(client.get("/accounts/signup/"))
    assert client_of(eve).get("/players/Ann/").status_code == 200

    client.get(SignUpLink.objects.create().get_absolute_url())
    sign_up(client, "Gus")
    assert client.get(table).status_code == 200


def test_guests_stop_when_they_are_switched_off_and_can_keep_their_games(client, table, settings):
    settings.GUESTS = False
    assert client.post(f"{table}move/", {"move": "draw", "ply": 0}).url.startswith("/accounts/log")
    assert "Guests can no longer play" in text(client.get(table, follow=True))
    assert client.get("/rules/double-klondike/").status_code == 200
    sign_up(client, "Gus")
    assert html(client.get(table)).select_one("#board")["data-ply"] == "0"


@pytest.mark.parametrize("stage", ["two-factor", "reset"])
def test_cancel_drops_the_login_and_keeps_the_guest(client, table, ann, stage):
    TOTP.activate(ann, "A" * 32)
    page = client.get(
        log_in(client, "Ann").url if stage == "two-factor" else reset_link(ann), follow=True
    )
    assert [each.get("form") for each in html(page).select("main .primary")] == [None]
    form = html(page).select_one("#logout-from-stage")
    client.post(form["action"], {each["name"]: each["value"] for each in form.select("input")})
    assert client.get(table).status_code == 200
    assert client.get("/accounts/2fa/authenticate/").status_code == 302


def test_a_guest_who_asks_to_log_out_is_warned_and_then_obeyed(client, table):
    assert "lose your games" in text(client.get("/accounts/logout/"))
    client.post("/accounts/logout/")
    assert client.get(table).status_code == 302


def test_a_suspended_guest_can_log_in_but_not_sign_up(client, table, ann):
    User.objects.filter(is_guest=True).update(suspended_until=FOR_GOOD)
    assert sign_up(client, "Gus").status_code == 403
    log_in(client, "Ann")
    assert client.get(table).context["user"] == ann


def test_a_form_opened_before_signing_up_in_another_tab_still_works(ann):
    browser, match = Client(enforce_csrf_checks=True), invite(ann)

    def form_on(path):
        token = html(browser.get(path)).select_one("[name=csrfmiddlewaretoken]")["value"]
        return lambda **fields: browser.post(path, fields | {"csrfmiddlewaretoken": token})

    accept, accept_later = (
        form_on(match.get_invitation_url()),
        form_on(invite(ann).get_invitation_url()),
    )
    accept()
    resign = form_on(url("resign", match))
    form_on("/accounts/signup/")(username="Gus", password1="a long password")
    assert (resign().status_code, accept_later().status_code) == (302, 302)
    assert fresh(match).ending == "resigned"
    assert browser.post(url("rematch", match), {"csrfmiddlewaretoken": "a" * 64}).status_code == 403


def test_no_reset_link_goes_to_an_address_that_was_never_confirmed(client):
    sign_up(Client(), "Ann", email="slip@example.org")
    mail.outbox.clear()
    assert (
        client.post("/accounts/password/reset/", {"email": "slip@example.org"}).status_code == 302
    )
    assert mail.outbox == []


def test_a_reset_ends_the_lockout(client, ann):
    for _ in range(6):
        log_in(client, "Ann", "wrong")
    new = {"password1": "quite another", "password2": "quite another"}
    client.post(client.get(reset_link(ann)).url, new)
    assert log_in(Client(), "Ann", "quite another").status_code == 302


def test_an_address_can_be_changed_and_removed(addresses, ann):
    hers = client_of(ann)
    hers.post("/accounts/reauthenticate/", {"password": "a long password"})
    hers.post("/accounts/email/", {"email": "new@example.org", "action_add": ""})
    for form in html(hers.get("/accounts/email/")).select("form.address"):
        assert form.select("[name=action_remove]")
        hers.post(
            form["action"], {"email": form.select_one("[name=email]")["value"], "action_remove": ""}
        )
    ann.refresh_from_db()
    assert (ann.email, EmailAddress.objects.filter(user=ann).count()) == ("", 0)


def test_a_guest_who_is_shut_out_does_not_lose_on_time(clock, client, ann):
    match = invite(ann, seat=1, days_a_turn=1)
    client.post(match.get_invitation_url())
    make(match, "t1-f")
    SignUpPolicy.objects.create(mode="private")
    clock.wait(days=1)
    assert "Guests can no longer play" in text(client_of(ann).get(url("board", match)), ".remark")


def test_a_used_sign_up_link_says_so(client):
    assert "may have been used" in text(client.get("/accounts/join/used/"))
