"""However a session ends, its push and its stored address go at once."""

from importlib import import_module

import pytest
from allauth.usersessions.models import UserSession
from django.apps import apps
from django.contrib.sessions.models import Session
from django.test import Client

from accounts import push
from accounts.login.adapters import reset_link
from accounts.models import PushSubscription, User
from tests.accounts.test_login import PASSWORD, log_in, sign_up
from tests.accounts.test_login_changes import CHANGE, reset
from tests.helpers import html, invite, url

pytestmark = pytest.mark.django_db


def with_push(browser, name):
    user = User.objects.get(pk=browser.session["_auth_user_id"])
    push.subscribe(user, browser.session.session_key, name, "", "")
    return browser


def logged_in(name):
    browser = Client()
    log_in(browser, "Ann")
    return with_push(browser, name)


def pushed_to(user):
    return sorted(push.devices_of(user).values_list("endpoint", flat=True))


def set_on_the_server(laptop, phone, ann):
    ann.set_password("quite another")
    ann.save()


def log_it_out(laptop, phone, ann):
    device = UserSession.objects.get(session_key=phone.session.session_key)
    laptop.post(f"/accounts/sessions/{device.pk}/end/")


WAYS = {
    "logging out": (lambda laptop, phone, ann: phone.post("/accounts/logout/"), ["laptop"]),
    "from the list": (log_it_out, ["laptop"]),
    "all the others": (lambda laptop, *_: laptop.post("/accounts/sessions/"), ["laptop"]),
    "a change": (lambda laptop, *_: laptop.post("/accounts/password/change/", CHANGE), ["laptop"]),
    "a reset here": (lambda laptop, phone, ann: reset(laptop, reset_link(ann)), ["laptop"]),
    "a reset elsewhere": (lambda laptop, phone, ann: reset(Client(), reset_link(ann)), []),
    "a command": (set_on_the_server, []),
    "closing": (lambda laptop, *_: laptop.post("/accounts/close/", {"password": PASSWORD}), []),
}


@pytest.mark.parametrize("way", WAYS)
def test_the_phone_is_forgotten_without_its_coming_back(ann, way):
    laptop, phone = logged_in("laptop"), logged_in("phone")
    key, (end, left) = phone.session.session_key, WAYS[way]
    end(laptop, phone, User.objects.get(pk=ann.pk))
    for table in (Session, UserSession, PushSubscription):
        assert not table.objects.filter(session_key=key).exists()
    assert pushed_to(ann) == left
    assert (laptop.get("/inbox/").status_code == 200) == bool(left)


@pytest.mark.parametrize("how", ["a new link", "signing up"])
def test_a_guests_other_browser_gets_no_more_pushes(client, ann, how):
    match, other = invite(ann), Client()
    client.post(match.get_invitation_url())
    link = html(client.get(url("table", match))).select_one("[data-return]")["data-return"]
    other.post(link)
    with_push(client, "here"), with_push(other, "there")
    client.post("/accounts/keep/") if how == "a new link" else sign_up(client, "Gus")
    assert pushed_to(User.objects.get(pk=client.session["_auth_user_id"])) == ["here"]
    assert PushSubscription.objects.count() == 1


def test_the_upgrade_forgets_the_devices_of_an_old_password(ann):
    logged_in("phone")
    ann.set_password(PASSWORD)
    User.objects.filter(pk=ann.pk).update(password=ann.password)
    laptop = Client()
    laptop.force_login(ann)
    with_push(laptop, "laptop")
    assert pushed_to(ann) == ["laptop", "phone"]
    migration = import_module("accounts.migrations.0012_ended_logins")
    migration.end_the_sessions_of_old_passwords(apps, None)
    assert (pushed_to(ann), UserSession.objects.count()) == (["laptop"], 0)
