import re

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.core import mail
from django.db import connection
from django.test import Client

from accounts.models import User
from games import jobs
from tests.helpers import client_of, html, invite, text

pytestmark = pytest.mark.django_db
PASSWORD = "a long password"


def sign_up(client, name, **fields):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD} | fields)


def log_in(client, name, password=PASSWORD):
    return client.post("/accounts/login/", {"login": name, "password": password})


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Émile", " ÉMILE "),
        ("Émile", "e\u0301mile"),
        ("Straße", "STRASSE"),
        ("Ann", "Ａｎｎ"),
        ("नमस्ते", "नमस्ते"),
        ("น้ำใจ", "น้ำใจ"),
        ("Grandma O'Neil", "grandma  o’neil"),
    ],
)
def test_a_name_in_any_script_is_one_name_however_it_is_typed(client, name, typed):
    assert sign_up(client, name).status_code == 302
    client.post("/accounts/logout/")
    assert "taken" in text(sign_up(client, typed), ".errorlist")
    assert log_in(client, typed).status_code == 302


@pytest.mark.parametrize(
    "name", ["a@b", "a＠b", "<b>", "a/b", "..", "a\u202eb", "a\u3164", "x" * 31]
)
def test_a_bad_name_is_refused_with_a_reason(client, name):
    assert html(sign_up(client, name)).select(".field-username .errorlist")
    assert not User.objects.exists()


def test_an_email_address_logs_in_in_any_case(client):
    sign_up(client, "Ann", email="Ann@Example.org")
    client.post("/accounts/logout/")
    assert log_in(client, " ANN@example.ORG ").status_code == 302


def test_wrong_passwords_lock_out_every_spelling_of_the_name(client, ann):
    for name in ("Ann", "ANN", "ａnn", "Ａnn", "anｎ"):
        assert "don't match" in text(log_in(client, name, "wrong"), ".errorlist")
    assert "Too many" in text(log_in(client, "Ann"), ".errorlist")


def test_a_locked_account_stays_locked_under_any_host_and_by_its_address(client, addresses):
    for _ in range(5):
        log_in(client, "Ann", "wrong")
    elsewhere = Client(headers={"Host": "127.0.0.1:1"})
    for name in ("Ann", "ann@example.org"):
        assert "Too many" in text(log_in(elsewhere, name), ".errorlist")
    assert log_in(elsewhere, "Bob").status_code == 302


def test_no_password_is_hashed_while_the_database_is_locked(client, ann, monkeypatch):
    outside, depths, encode = len(connection.atomic_blocks), [], MD5PasswordHasher.encode

    def watched(*arguments):
        depths.append(len(connection.atomic_blocks))
        return encode(*arguments)

    monkeypatch.setattr(MD5PasswordHasher, "encode", watched)
    client.post(invite(ann).get_invitation_url())  # a guest's sign-up has most to write
    change = {"oldpassword": PASSWORD, "password1": "quite another", "password2": "quite another"}
    for act in (
        lambda: sign_up(client, "Gus"),
        lambda: client.post("/accounts/password/change/", change),
        lambda: log_in(Client(), "Gus", "quite another"),
        lambda: client.post("/accounts/close/", {"password": "quite another"}),
    ):
        depths.clear()
        assert act().status_code == 302
        assert set(depths) == {outside}


def test_the_admin_has_no_login_form_of_its_own(client, admin_user):
    response = client.post("/admin/login/", {"username": "admin", "password": "password"})
    assert response.url.startswith("/accounts/login/")
    assert "_auth_user_id" not in client.session


def test_a_password_can_be_changed(client, ann):
    change = {"oldpassword": PASSWORD, "password1": "quite another", "password2": "quite another"}
    client_of(ann).post("/accounts/password/change/", change)
    assert log_in(client, "Ann", "quite another").status_code == 302


def test_a_reset_link_comes_through_the_outbox_and_ignores_a_forged_host(
    client, addresses, settings
):
    settings.EMAIL_BACKEND = "accounts.mail.Outbox"
    client.post("/accounts/password/reset/", {"email": "ann@example.org"}, HTTP_HOST="forged.test")
    assert mail.outbox == []
    jobs.send_mail()
    link = re.search(r"http://127.0.0.1:8000(\S+)", mail.outbox[0].body)[1]
    client.post(client.get(link).url, {"password1": "quite another", "password2": "quite another"})
    assert User.objects.get(username="Ann").check_password("quite another")


def test_preferences_are_kept_with_the_account(ann):
    client_of(ann).post("/accounts/preferences/", {"theme": "dark", "four_colours": "on"})
    page = html(client_of(ann).get("/"))
    assert page.html["class"] == ["four-colours"]
    assert not page.select_one("[href*='dark.css']").get("media")


def test_without_a_mail_server_no_mail_is_promised(client, ann):
    assert not html(client_of(ann).get("/accounts/preferences/")).select("[name=mail]")
    assert "sends no mail" in text(client.get("/accounts/password/reset/"))
    response = client.post(
        "/accounts/signup/",
        {"username": "Bo", "password1": PASSWORD, "email": "b@example.org"},
        follow=True,
    )
    assert "sends no mail" in text(response, "#toasts")
