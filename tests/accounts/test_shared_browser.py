"""Ann logs in on the browser in which Gran, a guest, has been playing."""

from datetime import timedelta
from importlib import import_module

import pytest
from allauth.mfa.totp.internal.auth import TOTP
from django.apps import apps
from django.test import Client

from accounts import guests, renaming
from accounts.login.adapters import reset_link
from accounts.models import PushSubscription, Renaming, SignUpPolicy, User
from games.matches.actions import endings
from games.moderation.actions.moderation import Act, moderate
from tests.accounts.test_devices import with_push
from tests.accounts.test_login import PASSWORD, sign_up
from tests.accounts.test_login_changes import SECRET, code, reset
from tests.accounts.test_way_back import who
from tests.helpers import KLONDIKE, fresh, html, invite, text

ANN = {"login": "Ann", "password": PASSWORD}


@pytest.fixture
def match(client, bob):
    invitation = invite(bob)
    client.post(invitation.get_invitation_url(), {"name": "Gran"})
    return fresh(invitation)


@pytest.fixture
def gran(match):
    return match.seating[1].user


def seated(match):
    return fresh(match).seating[1].name


def carry_on(browser, page="/"):
    form = html(browser.get(page)).select_one("form[action*=carry-on]")
    assert " ".join(form.text.split()) == "Carry on as Gran (guest)"
    return browser.post(form["action"])


def test_the_login_page_names_the_guest_and_presumes_no_answer(client, match):
    page = client.get("/accounts/login/")
    assert text(page, "legend") == "Gran (guest) has been playing here. Are those games yours?"
    choices = html(page).select("[name=guest_games]")
    assert [(c.has_attr("required"), c.has_attr("checked")) for c in choices] == [(True, False)] * 2
    assert not html(Client().get("/accounts/login/")).select("[name=guest_games]")


@pytest.mark.parametrize(
    ("answer", "holder"),
    [({}, "Ann"), ({"guest_games": "yes"}, "Ann"), ({"guest_games": "no"}, "")],
)
@pytest.mark.parametrize("way", ["password", "two-factor", "reset", "sign-up"])
def test_every_way_in_follows_the_answer(client, match, player, way, answer, holder):
    client.post("/accounts/login/", {"login": "Bob", "password": "wrong", "guest_games": "no"})
    if way == "sign-up":
        sign_up(client, "Ann", **answer)
    elif way == "reset":
        reset(client, reset_link(player("Ann")), **answer)
    else:
        ann = player("Ann")
        if way == "two-factor":
            TOTP.activate(ann, SECRET)
        client.post("/accounts/login/", ANN | answer)
        client.post("/accounts/2fa/authenticate/", code())
    assert (who(client), seated(match)) == ("Ann", holder or "Gran (guest)")


@pytest.mark.parametrize("is_over", [False, True])
def test_a_guest_is_never_merged_into_their_opponent(client, match, bob, is_over):
    own_game = client.post("/matches/new/", {"game": KLONDIKE}).url
    if is_over:
        endings.resign(match.pk, bob)
    page = client.post("/accounts/login/", {"login": "Bob", "password": PASSWORD}, follow=True)
    assert "You have played against Gran (guest)" in text(page, "#toasts")
    assert (seated(match), fresh(match).ending) == ("Gran (guest)", "resigned" * is_over)
    assert client.get(own_game).status_code == 403


@pytest.mark.parametrize("page", ["/", "/accounts/login/"])
def test_a_guest_who_was_not_merged_gets_back_in_on_that_browser(client, match, gran, ann, page):
    with_push(client, "Gran's")
    client.post("/accounts/login/", ANN | {"guest_games": "no"})
    assert not PushSubscription.objects.exists()
    assert Client().post(guests.way_back(gran)).url == match.get_absolute_url()
    client.post("/accounts/logout/")
    assert carry_on(client, page).url == match.get_absolute_url()
    assert who(client) == "Gran (guest)"
    client.post("/accounts/logout/")
    assert "Carry on" not in text(client.get(page))


def test_no_other_browser_can_and_a_new_secret_link_ends_it(client, gran, ann):
    client.post("/accounts/login/", ANN | {"guest_games": "no"})
    client.post("/accounts/logout/")
    stranger, elsewhere = Client(), Client()
    stranger.cookies["guests"] = f"{gran.pk}-{'0' * 32}.{'9' * 99}-x"
    elsewhere.post(guests.way_back(gran))
    elsewhere.post("/accounts/keep/")
    for browser in (stranger, client):
        browser.post(f"/accounts/carry-on/{gran.pk}/")
        assert who(browser) == "AnonymousUser"


def test_two_guests_can_take_turns_at_one_browser(client, match, player):
    other = player("Guest 2", is_guest=True)
    client.post(guests.way_back(other), {"instead": ""})
    carry_on(client, "/accounts/login/")
    assert who(client) == "Gran (guest)"
    assert "Carry on as Guest 2" in text(client.get("/accounts/login/"))


def test_on_a_site_that_has_gone_private_they_can_still_take_their_games(client, match, ann, eve):
    client.post("/accounts/login/", ANN | {"guest_games": "no"})
    client.post("/accounts/logout/")
    SignUpPolicy.objects.create(mode="private")
    carry_on(client, "/accounts/login/")
    assert client.get(match.get_absolute_url()).url.startswith("/accounts/login/")
    client.post("/accounts/login/", ANN | {"login": "Eve"})
    assert seated(match) == "Eve"


def test_a_removed_nickname_does_not_lock_the_name_of_an_account(client, gran, ann, moderator):
    moderate(Act(moderator, "rename", gran, "Not nice."))
    client.post("/accounts/login/", ANN)
    client.post("/accounts/name/", {"name": "Anna"})
    assert who(client) == "Anna"


def test_the_upgrade_unlocks_such_a_name_but_not_one_that_the_guest_signed_up_with(
    client, gran, ann, moderator
):
    moderate(Act(moderator, "rename", gran, "Not nice."))
    sign_up(client, "Jo")
    Renaming.objects.create(user=ann, old_name="Rude", at=ann.date_joined + timedelta(days=1))
    migration = import_module("accounts.migrations.0012_ended_logins")
    migration.unlock_the_names_of_accounts_that_took_a_guest(apps, None)
    assert not renaming.why_not_now(ann)
    assert renaming.why_not_now(User.objects.get(username="Jo"))
