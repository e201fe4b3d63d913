"""Renaming oneself, the avatar, the time zone, devices, and the voice of the account pages."""

import re

import pytest
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from django.test import Client

from accounts.login.adapters import reset_link
from accounts.models import User
from games.moderation.actions import reports
from games.moderation.actions.moderation import Act, moderate
from tests.accounts.test_login import sign_up
from tests.helpers import client_of, html, text, url

PASSWORD = {"password": "a long password"}
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15"
    " (KHTML, like Gecko) Version/17.4 Mobile/15E148 Safari/604.1"
)


def rename(user, name):
    return client_of(user).post("/accounts/name/", {"name": name})


def test_a_name_changes_once_a_month_and_the_old_one_leads_on(clock, client, match, ann, bob):
    assert rename(ann, " Annie  B ").status_code == 302
    assert text(client_of(bob).get(url("table", match)), ".player.far bdi") == "Annie B"
    assert client.get("/players/ANN/").url == "/players/Annie%20B/"
    challenge = client_of(bob).post("/matches/new/", {"opponent": "player", "player": "Ann"})
    assert challenge.status_code == 302
    assert "taken" in text(sign_up(Client(), "Ann"), ".errorlist")
    assert "taken" in text(rename(bob, "Ann"), ".errorlist")
    clock.wait(days=29)
    assert "again on 31 March" in text(rename(ann, "Ann"), ".errorlist")
    clock.wait(days=1, minutes=1)
    assert rename(ann, "Ann").status_code == 302
    assert client.get("/players/Ann/").status_code == 200


@pytest.mark.parametrize("name", ["", "B0b", "Moderator", "x" * 31, "<b>", "Ann"])
def test_a_bad_or_unchanged_name_uses_up_nothing(ann, bob, name):
    assert rename(ann, name).status_code == (302 if name == "Ann" else 422)
    assert rename(ann, "Annie").status_code == 302


def test_a_name_that_a_moderator_removed_leads_nowhere_and_ends_renaming(
    clock, client, ann, moderator
):
    rename(ann, "Rude")
    moderate(Act(moderator, "rename", ann, "Be kind.", new_name="Daisy"))
    assert [client.get(f"/players/{name}/").status_code for name in ("Rude", "Ann")] == [404, 302]
    clock.wait(days=40)
    assert "A moderator" in text(rename(ann, "Rude"), ".errorlist")


def test_an_avatar_is_chosen_from_the_courts_and_colours(client, ann):
    for face, status in [("AS", 422), ("JD", 302)]:
        chosen = {"face": face, "colour": "sky"}
        assert client_of(ann).post("/accounts/name/", chosen).status_code == status
    shown = html(client.get("/players/Ann/")).select_one(".banner .avatar.sky")
    assert shown.select("use")[-1]["href"].endswith("#head-JD")


def test_a_fixed_time_zone_outlasts_what_the_browser_says(ann):
    client = client_of(ann)
    client.cookies["tz"] = "Atlantic%2FReykjavik"

    def zone_after(**fields):
        client.post("/accounts/preferences/", {"theme": "light", **fields}, follow=True)
        return User.objects.get().time_zone

    assert zone_after() == "Atlantic/Reykjavik"
    assert zone_after(time_zone=" america/new york ") == "America/New_York"
    assert zone_after() == zone_after(time_zone="Mars/Olympus") == "America/New_York"
    assert zone_after(time_zone="") == "Atlantic/Reykjavik"


def test_devices_are_named_and_one_is_logged_out_alone(ann, bob):
    phone, laptop, tablet = (Client(headers={"User-Agent": each}) for each in (IPHONE, "", "<i>"))
    for device in (phone, laptop, tablet):
        device.post("/accounts/login/", {"login": "Ann"} | PASSWORD)
    page = html(laptop.get("/accounts/sessions/"))
    assert "Mozilla" not in page.text
    action = page.find("strong", string="Safari on iOS").find_parent("form")["action"]
    client_of(bob).post(action)
    assert phone.get("/inbox/").status_code == 200
    laptop.post(action)
    assert [each.get("/inbox/").status_code for each in (phone, laptop, tablet)] == [302, 200, 200]


def test_every_account_page_speaks_in_our_voice(client, ann, bob):
    client.post("/accounts/login/", {"login": "Ann"} | PASSWORD)
    client.post("/accounts/reauthenticate/", PASSWORD)
    stranger, pages = Client(), [client.get("/accounts/2fa/totp/activate/")]
    for user in (ann, bob):
        TOTP.activate(user, "A" * 32)
        RecoveryCodes.activate(user)
    own = "2fa 2fa/totp/deactivate 2fa/recovery-codes 2fa/recovery-codes/generate email sessions"
    own += " 2fa/reauthenticate reauthenticate password/change logout"
    pages += [client.get(f"/accounts/{path}/") for path in own.split()]
    anyones = (
        "password/reset/key/1-x password/reset/key/done confirm-email/x confirm-email inactive"
    )
    pages += [stranger.get(f"/accounts/{path}/") for path in anyones.split()]
    pages.append(Client().get(reset_link(bob), follow=True))
    pages.append(stranger.post("/accounts/login/", {"login": "Bob"} | PASSWORD, follow=True))
    foreign = re.compile(
        r"Sign In|Bad Token|[Aa]uthenticat(e|ion)|[a-z] (Password|Email|Codes|App)"
    )
    for page in pages:
        assert page.status_code == 200
        words = html(page).select_one("main").get_text("\n") + html(page).title.text
        assert not foreign.search(words), page.request["PATH_INFO"]


def test_a_name_cannot_be_hidden_from_its_report_by_changing_it(client, player, bob, moderator):
    rude = player("Rude")
    report = reports.file(bob, rude, "name", "")
    rename(rude, "Angel")
    desk = client_of(moderator).get(f"/admin/games/report/{report.pk}/change/")
    assert "From Rude to Angel" in text(desk)
    moderate(Act(moderator, "rename", rude, "Be kind.", report=report))
    assert client.get("/players/Rude/").status_code == 404
