"""A change to how an account logs in takes its password, and its address is told."""

import re
import time

import pytest
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, format_hotp_value, hotp_value
from django.core import mail
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.login.adapters import reset_link
from accounts.models import User
from tests.accounts.test_login import PASSWORD, log_in, sign_up
from tests.helpers import client_of, html, text

pytestmark = pytest.mark.django_db
SECRET = "A" * 32
NEW_PASSWORD = {"password1": "quite another", "password2": "quite another"}
CHANGE = NEW_PASSWORD | {"oldpassword": PASSWORD}
NEW_ADDRESS = {"email": "new@example.org", "action_add": ""}


def code(secret=SECRET):
    return {"code": format_hotp_value(hotp_value(secret, int(time.time()) // 30))}


def link_in(message):
    return re.search(r"http://127.0.0.1:8000(\S+)", message.body)[1]


def told():
    warnings = (each for each in mail.outbox if each.subject.startswith("Your login"))
    return [(*each.to, each.body.splitlines()[2]) for each in warnings]


def reset(browser, link, **answer):
    return browser.post(browser.get(link).url, NEW_PASSWORD | answer)


@pytest.fixture
def hers(addresses, ann, settings):
    settings.SENDS_MAIL = True
    return client_of(ann)


@pytest.fixture
def proved(hers):
    hers.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return hers


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/accounts/email/", NEW_ADDRESS),
        ("/accounts/email/", {"email": "ann@example.org", "action_remove": ""}),
        ("/accounts/2fa/totp/deactivate/", {}),
        ("/accounts/2fa/recovery-codes/generate/", {}),
    ],
)
def test_a_browser_that_is_only_logged_in_changes_nothing(hers, ann, path, fields):
    TOTP.activate(ann, SECRET)
    asked = hers.post(path, fields, follow=True)
    assert text(asked, "h1") == "Is it you?"
    assert "sign-in code" not in text(asked)
    assert (ann.emailaddress_set.get().email, mail.outbox) == ("ann@example.org", [])
    assert ann.authenticator_set.count() == 1


def test_no_code_is_mailed_in_place_of_the_password(hers):
    assert hers.post("/accounts/reauthenticate/code/").status_code == 403
    assert mail.outbox == []


@pytest.mark.parametrize("proof", ["password", "app"])
def test_an_address_changes_after_either_proof_and_the_old_one_is_told(hers, ann, proof):
    TOTP.activate(ann, SECRET)
    asked = hers.post("/accounts/email/", NEW_ADDRESS).url
    if proof == "password":
        hers.post(asked, {"password": PASSWORD})
    else:
        hers.post(asked.replace("/reauth", "/2fa/reauth"), code())
    hers.post(link_in(mail.outbox[-1]))
    assert ann.emailaddress_set.get(verified=True).email == "new@example.org"
    assert told() == [
        ("ann@example.org", "The email address of Ann has been changed to new@example.org.")
    ]


def test_an_address_that_is_removed_is_told(proved):
    proved.post("/accounts/email/", {"email": "ann@example.org", "action_remove": ""})
    assert told() == [("ann@example.org", "This address has been removed from the account of Ann.")]


def test_each_change_to_two_factor_is_told_once(proved, django_capture_on_commit_callbacks):
    secret = html(proved.get("/accounts/2fa/totp/activate/")).select_one("#authenticator_secret")
    for path in ("totp/activate", "recovery-codes/generate", "totp/deactivate"):
        with django_capture_on_commit_callbacks(execute=True):
            proved.post(f"/accounts/2fa/{path}/", code(secret["value"]))
    assert [words for _address, words in told()] == [
        "Two-factor login has been turned on for Ann.",
        "New recovery codes have been made for Ann.",
        "Two-factor login has been turned off for Ann.",
    ]


def test_a_new_password_is_told_in_the_players_language(hers, ann):
    ann.take_language("de", is_fixed=True)
    reset(Client(), reset_link(ann))
    assert "Das Passwort von Ann wurde geändert." in mail.outbox[0].body


def test_an_address_that_was_never_confirmed_is_told_nothing(client):
    sign_up(client, "Gus", email="slip@example.org")
    client.post("/accounts/password/change/", CHANGE)
    assert (told(), log_in(Client(), "slip@example.org", "quite another").url) == ([], "/")


def test_a_new_password_ends_a_change_of_address_that_was_begun(proved, ann):
    proved.post("/accounts/email/", NEW_ADDRESS)
    thiefs_link = link_in(mail.outbox[-1])
    reset(Client(), reset_link(User.objects.get(pk=ann.pk)))
    assert Client().post(thiefs_link).status_code == 404
    assert told() == [("ann@example.org", "The password of Ann has been changed.")]


def test_guesses_at_the_present_password_count_towards_the_lockout(hers):
    for _ in range(5):
        hers.post("/accounts/password/change/", CHANGE | {"oldpassword": "wrong"})
    assert "Too many" in text(log_in(Client(), "Ann"), ".errorlist")


def test_the_admin_has_no_password_form_of_its_own(admin_client):
    assert admin_client.get("/admin/password_change/").url == "/accounts/password/change/"


def test_a_reset_still_takes_the_second_factor(ann):
    TOTP.activate(ann, SECRET)
    RecoveryCodes.activate(ann)
    assert reset(Client(), reset_link(ann)).url == "/accounts/2fa/authenticate/"


def test_only_the_latest_reset_link_works(admin_client, addresses, ann):
    def from_the_admin():
        act = {"action": "reset_link", "days": "7", "reason": "She asked."}
        page = admin_client.post(f"/admin/accounts/user/{ann.pk}/moderate/", act, follow=True)
        return re.search(r"http://\S+", text(page, ".messagelist"))[0]

    def by_mail():
        Client().post("/accounts/password/reset/", {"email": "ann@example.org"})
        return link_in(mail.outbox[-1])

    links = []
    for make in (from_the_admin, from_the_admin, by_mail, by_mail, from_the_admin):
        links.append(make())
        works = [Client().get(link).status_code == 302 for link in links]
        assert works == [False] * (len(links) - 1) + [True]


def test_two_people_who_give_one_address_each_get_their_link(settings):
    settings.SENDS_MAIL = True
    for name in ("Gus", "Ida"):
        sign_up(Client(), name, email="home@example.org")
    assert [re.search(r"player (\w+)", each.body)[1] for each in mail.outbox] == ["Gus", "Ida"]


def test_past_the_limit_the_page_says_that_no_link_was_sent(proved, clock):
    proved.post("/accounts/reauthenticate/", {"password": PASSWORD})
    again = {"email": "new@example.org", "action_send": ""}
    pages = [
        proved.post("/accounts/email/", each, follow=True) for each in [NEW_ADDRESS, *[again] * 5]
    ]
    assert ["on its way" in text(page) for page in pages] == [True] * 5 + [False]
    assert "No link was sent to new@example.org. Not so fast" in text(pages[-1], "#toasts")
    assert len(mail.outbox) == 5


def test_a_site_that_sends_no_mail_promises_no_reset_link(client, addresses):
    page = client.post("/accounts/password/reset/", {"email": "ann@example.org"}, follow=True)
    assert "sends no mail" in text(page, "main")
    assert "double-solitaire changepassword" in text(client.get("/accounts/password/reset/"))


def test_the_first_owners_address_can_reset_their_password(client, capsys):
    call_command("createsuperuser", interactive=False, username="Olga", email="Olga@Example.org")
    assert "counts as confirmed" in capsys.readouterr().out
    client.post("/accounts/password/reset/", {"email": "olga@example.org"})
    reset(client, link_in(mail.outbox[0]))
    assert "changepassword Olga" in text(client.get("/admin/"), "#health")


def test_an_owner_takes_no_address_that_another_has_confirmed(addresses, capsys):
    call_command("createsuperuser", interactive=False, username="Olga", email="ann@example.org")
    assert "stays unconfirmed" in capsys.readouterr().out


def test_an_owner_sets_a_password_on_the_server_however_they_type_the_name(
    addresses, admin_user, monkeypatch
):
    monkeypatch.setattr("getpass.getpass", lambda prompt: "quite another")
    for _ in range(6):  # The lock that these earn is on the old password.
        log_in(Client(), "Ann", "a wrong guess")
    call_command("changepassword", " ANN ")
    assert log_in(Client(), "Ann", "quite another").url == "/"
    assert told() == [("ann@example.org", "The password of Ann has been changed.")]
    assert "http" not in mail.outbox[0].body
    with pytest.raises(CommandError, match="The owners are: admin"):
        call_command("changepassword", "Nobody")
