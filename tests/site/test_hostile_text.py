"""Whatever is typed into any text field is refused clearly, or stays text everywhere it goes."""

import pytest
from django.core import mail
from django.test import Client

from accounts.models import SignUpLink
from games.matches.actions import chat
from games.models import Match, Report
from games.moderation.actions import reports
from tests.helpers import KLONDIKE, client_of, html, post_move, text, url

TEXTS = {
    "markup": '"><zap onload=x>',
    "template": "{{ 191|add:191 }}{% zap %}",
    "line breaks": "one\r\nBcc: zap@example.org",
    "NUL": "one\0two",
    "right-to-left": "one\u202eowt",
}
MAY_BE_KEPT = ("markup", "template", "line breaks")


def assert_is_text(response):
    assert response.status_code < 500
    assert not html(response).select("zap")
    assert ">382<" not in response.text


@pytest.mark.parametrize("kind", TEXTS)
@pytest.mark.slow
def test_every_text_field(kind, clock, addresses, match, ann, bob, moderator, admin_client, caplog):
    typed, hers, staff = TEXTS[kind], client_of(ann), client_of(moderator)
    chat.say(match, bob, "hello")
    desk = f"/admin/games/report/{reports.file(ann, bob, 'abuse', '', match).pk}/change/"
    free_text = [
        (hers, url("chat", match), {"text": typed}),
        (hers, "/matches/new/", {"opponent": "device", "your_name": typed, "their_name": typed}),
        (hers, "/players/Bob/report/", {"reason": "other", "details": typed}),
        (staff, desk, {"action": "warn", "days": "1", "reason": typed}),
        (admin_client, "/admin/accounts/signuplink/add/", {"note": typed}),
    ]
    never_valid = [
        (Client(), "/accounts/signup/", {"username": typed, "password1": "a long password"}),
        (
            Client(),
            "/accounts/signup/",
            {"username": "Cy", "password1": "a long one", "email": typed},
        ),
        (Client(), "/accounts/login/", {"login": typed, "password": typed}),
        (Client(), "/accounts/password/reset/", {"email": typed}),
        (hers, "/accounts/email/", {"email": typed, "action_add": ""}),
        (hers, "/accounts/close/", {"password": typed}),
        (hers, "/accounts/preferences/", {"theme": typed}),
        (hers, "/matches/new/", {"opponent": "player", "player": typed}),
        (hers, "/matches/new/", {"plays": typed}),
        (hers, "/matches/new/", {"game": KLONDIKE, "deal": typed}),
        (hers, "/races/new/", {"rivals": typed}),
        (hers, "/holiday/", {"days": typed}),
        (staff, desk, {"action": "rename", "days": "1", "reason": "x", "new_name": typed}),
    ]
    for case in free_text + never_valid:
        client, path, fields = case
        response = client.post(path, fields)
        assert_is_text(response)
        kept = case in free_text and kind in MAY_BE_KEPT
        assert response.status_code == 302 if kept else html(response).select(".errorlist"), case[
            1:
        ]

    for path in ("/players/Ann/", "/matches/new/", url("table", match), "/admin/games/match/"):
        assert_is_text(
            admin_client.get(path, dict.fromkeys(["against", "player", "pick", "q"], typed))
        )
    for path in ("/admin/accounts/user/", "/admin/games/report/", "/admin/games/auditentry/"):
        assert_is_text(admin_client.get(path, {"q": typed}))
    assert_is_text(post_move(ann, match, typed))

    clock.wait(minutes=5)
    tables = [each.get_absolute_url() for each in Match.objects.all()]
    in_admin = [f"games/report/{report.pk}/change/" for report in Report.objects.all()]
    in_admin += ["", "games/match/", "games/auditentry/", "accounts/signuplink/"]
    pages = [hers.get(path) for path in ["/", *tables]] + [client_of(bob).get("/inbox/")]
    pages += [admin_client.get(f"/admin/{path}") for path in in_admin]
    for page in pages:
        assert_is_text(page)
    if kind in MAY_BE_KEPT:
        assert sum(" ".join(typed.split()) in text(page) for page in pages) >= 7
    assert SignUpLink.objects.count() == (kind in MAY_BE_KEPT)
    for message in mail.outbox:
        assert "Bcc" not in message.message()
        assert "<zap" not in message.alternatives[0].content
    assert len(mail.outbox) >= 1 + (kind in MAY_BE_KEPT)
    assert "zap" not in caplog.text


def test_a_forged_host_is_a_bad_request(client, db):
    assert client.get("/", headers={"Host": "bad host"}).status_code == 400
