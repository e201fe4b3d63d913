"""Mail, through a real SMTP server on loopback."""

import email
import email.policy
import re
import socket
import ssl
import warnings

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from allauth.account.models import EmailAddress
from django.core.mail import send_mail
from django.test import Client

from accounts.models import QueuedMail, RefusedAddress
from config import environment
from games.matches.actions import clocks, endings, presence
from games.models import Notice
from tests import vectors
from tests.helpers import begin, client_of, make, opening, text
from tests.services import certify


class MailServer:
    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.received, self.controller = [], None
        self.answer, self.tries = "250 OK", 0  # to a recipient
        self.last_word = "250 OK"  # to a message

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.tries += 1
        if self.answer.startswith("250"):
            envelope.rcpt_tos.append(address)
        return self.answer

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.last_word.startswith("250"):
            self.received.append(
                email.message_from_bytes(envelope.content, policy=email.policy.default)
            )
        return self.last_word

    def up(self, **demands):
        self.controller = Controller(self, "127.0.0.1", self.port, ready_timeout=30, **demands)
        self.controller.start()

    def down(self):
        if self.controller:
            self.controller.stop()
        self.controller = None


@pytest.fixture
def smtp(settings, addresses):
    server = MailServer()
    settings.EMAIL_BACKEND = "accounts.mail.Outbox"
    settings.MAIL_TRANSPORT = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    server.up()
    yield server
    server.down()


def test_a_turn_mail_waits_then_comes_as_text_and_html(smtp, clock, ann, bob):
    match = begin(ann, bob, days_a_turn=3)
    clock.wait(minutes=2)
    assert smtp.received == []
    clock.wait(minutes=2)
    clock.wait(hours=1)
    (message,) = smtp.received
    assert (message["To"], message["Subject"]) == ("ann@example.org", "It's your turn against Bob")
    for kind in ("plain", "html"):
        body = message.get_body([kind]).get_content()
        assert f"http://127.0.0.1:8000/matches/{match.pk}/" in body
        assert "Thursday 4 March, 12:00 UTC" in body


def test_a_move_drops_the_mail_but_an_open_tab_does_not(smtp, clock, ann, bob):
    make(begin(ann, bob), "t1-f")
    watched = begin(bob, ann)
    presence.report_presence(watched.pk, bob, here=True, seen_ply=0)
    client_of(bob).get("/inbox/")
    clock.wait(minutes=5)
    assert [message["To"] for message in smtp.received] == ["bob@example.org"]


def test_after_a_day_down_each_mail_is_checked_again(smtp, clock, ann, bob):
    smtp.down()
    played, waiting = begin(ann, bob), begin(ann, bob)
    send_mail("Your link", "Here it is.", None, ["ann@example.org"])
    waits = []
    for _ in range(24):
        clock.wait(hours=1)
        waits.append((QueuedMail.objects.get().due_at - clocks.timezone.now()).seconds)
    assert waits[:3] + waits[-1:] == [30, 60, 120, 3600]
    assert "ConnectionRefused" in Notice.objects.first().last_error

    make(played, opening(vectors.EXAMPLE, 3))
    smtp.up()
    clock.wait(hours=1)
    link, turn = smtp.received
    assert link["Subject"] == "Your link"
    assert waiting.pk in turn.get_body(["plain"]).get_content()
    assert not QueuedMail.objects.exists()


def test_a_permanent_refusal_ends_a_mail_and_shows_to_the_player_and_the_owner(
    smtp, clock, ann, bob, admin_client
):
    smtp.answer = "550 no such <b>user"
    begin(ann, bob)
    send_mail("Your link", "Here it is.", None, ["Ann@example.org"])
    for _ in range(4):
        clock.wait(hours=1)
    assert (smtp.tries, QueuedMail.objects.count()) == (2, 0)
    assert text(client_of(ann).get("/inbox/")).count("mail to ann@example.org was refused") == 1
    assert "Our latest mail to ann@" in text(client_of(ann).get("/accounts/preferences/"))
    assert "Our latest mail" not in text(client_of(bob).get("/accounts/preferences/"))
    assert "Refused mail" in text(admin_client.get("/admin/"), "#attention")
    assert "550 no such <b>user" in text(admin_client.get("/admin/accounts/refusedaddress/"))

    smtp.answer = "250 OK"
    begin(ann, bob)
    clock.wait(hours=1)
    assert (len(smtp.received), RefusedAddress.objects.count()) == (1, 0)


@pytest.mark.parametrize(
    ("stage", "words"),
    [
        ("answer", "450 mailbox busy"),
        ("answer", "450 4.1.1 User unknown"),
        ("answer", "530 log in first"),
        ("answer", "554 5.7.1 Relay access denied"),
        ("answer", "550 relay not permitted"),
        ("answer", "550 5.1.8 Sender address rejected"),
        ("answer", "550 5.1.0 <cards@localhost>: Sender address rejected: User unknown"),
        ("answer", "550 Sender verify failed"),
        ("answer", "554 5.7.1 <ann@example.org>: Recipient address rejected: Access denied"),
        ("answer", "550 No"),
        ("last_word", "554 Message rejected: Email address is not verified"),
        ("last_word", "550 5.4.5 Daily user sending limit exceeded"),
        ("last_word", "554 5.2.2 mailbox full"),
    ],
)
def test_a_refusal_that_is_not_clearly_of_the_recipient_waits_and_the_owner_is_shown_it(
    smtp, clock, ann, bob, admin_client, settings, caplog, stage, words
):
    settings.SENDS_MAIL = True
    setattr(smtp, stage, words)
    send_mail("Your link", "Here it is.", None, ["ann@example.org"])
    begin(ann, bob)
    clock.wait(minutes=5)
    assert re.sub(r"\w+@[\w.]+", "…", words) in text(admin_client.get("/admin/"), "#health")
    assert "refused" not in text(client_of(ann).get("/inbox/"))
    assert "ann@" not in caplog.text
    setattr(smtp, stage, "250 OK")
    clock.wait(minutes=1)
    assert (len(smtp.received), RefusedAddress.objects.count()) == (2, 0)


@pytest.mark.parametrize(
    ("stage", "words"),
    [
        ("answer", "550 5.1.1 <sender@example.org>: Recipient address rejected: User unknown"),
        ("answer", "550 5.1.1 The email account that you tried to reach does not exist."),
        ("answer", "550 Requested action not taken: mailbox unavailable"),
        ("answer", "550 Unrouteable address"),
        ("last_word", "550 5.1.1 No such user here"),
    ],
)
def test_a_refusal_of_the_recipient_is_not_tried_again(smtp, clock, stage, words):
    setattr(smtp, stage, words)
    send_mail("Your link", "Here it is.", None, ["sender@example.org"])
    clock.wait(minutes=1)
    assert (QueuedMail.objects.count(), RefusedAddress.objects.count()) == (0, 1)


@pytest.fixture
def passwords_heard(smtp, clock, settings, tmp_path, monkeypatch):
    """Sends a mail by way of a server that asks for a login."""

    def send(scheme, *, tls="starttls", is_trusted=True, password="12%2F4%23b"):
        heard = []

        def check(server, session, envelope, mechanism, given):
            heard.append(bool(session.ssl) or tls == "from the start")
            return AuthResult(success=tuple(given) == (b"me@example.org", b"12/4#b"), handled=False)

        certify(tmp_path)
        if is_trusted:
            monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(tmp_path / "fullchain.pem", tmp_path / "privkey.pem")
        offers = {"starttls": {"tls_context": context}, "from the start": {"ssl_context": context}}
        address = f"{scheme}://me%40example.org:{password}@127.0.0.1:{smtp.port}"
        for name, value in environment.mail_server(address).items():
            setattr(settings, name, value)
        smtp.down()
        with warnings.catch_warnings(action="ignore"):
            demands = {"auth_required": True, "auth_require_tls": False, "authenticator": check}
            smtp.up(**demands, **offers.get(tls, {}))
            QueuedMail.objects.create(to=["ann@example.org"], due_at=clocks.timezone.now())
            clock.wait(minutes=1)
        return heard

    return send


@pytest.mark.parametrize(
    ("scheme", "tls"),
    [
        ("smtp", "starttls"),
        ("smtp+tls", "starttls"),
        ("smtp+ssl", "from the start"),
        ("smtps", "from the start"),
    ],
)
def test_a_password_goes_over_tls(smtp, passwords_heard, scheme, tls):
    assert passwords_heard(scheme, tls=tls) == [True]
    assert len(smtp.received) == 1


@pytest.mark.parametrize("server", [{"tls": "none"}, {"is_trusted": False}])
def test_without_checked_tls_the_password_stays_here_and_the_mail_waits(passwords_heard, server):
    assert passwords_heard("smtp", **server) == []
    assert QueuedMail.objects.get().failures == 1


def test_with_a_wrong_password_the_mail_waits(passwords_heard):
    assert all(passwords_heard("smtp+tls", password="wrong"))
    assert "535" in QueuedMail.objects.get().last_error


def test_a_refusal_goes_with_the_address(smtp, clock, ann, bob):
    smtp.answer = "550 no such user"
    begin(ann, bob)
    clock.wait(hours=1)
    assert RefusedAddress.objects.exists()
    hers = client_of(ann)
    hers.post("/accounts/reauthenticate/", {"password": "a long password"})
    hers.post("/accounts/email/", {"email": "ann@example.org", "action_remove": ""})
    assert not RefusedAddress.objects.exists()


def test_a_digest_gathers_the_days_news_for_the_players_morning(smtp, clock, ann, bob):
    ann.mail, ann.time_zone = "daily", "America/New_York"
    ann.save()
    clock.wait(hours=2)  # 09:00 there
    begin(ann, bob)
    played = begin(ann, bob)
    clock.wait(hours=1)
    endings.resign(begin(bob, ann).pk, bob)
    make(played, "t1-f")
    clock.wait(hours=21, minutes=59)
    assert smtp.received == []
    clock.wait(minutes=1)
    clock.wait(days=2)
    (digest,) = smtp.received
    assert digest["Subject"] == "News of 2 of your matches"
    assert "You won! Bob resigned." in digest.get_body(["plain"]).get_content()


def test_one_click_unsubscribes_and_a_link_scanner_does_not(smtp, clock, ann, bob):
    begin(ann, bob)
    clock.wait(minutes=5)
    assert smtp.received[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link, stranger = (
        smtp.received[0]["List-Unsubscribe"].strip(" <>"),
        Client(enforce_csrf_checks=True),
    )
    stranger.get(link)
    assert stranger.post(link.replace(f"/{ann.pk}:", f"/{bob.pk}:")).status_code == 404
    begin(ann, bob)
    clock.wait(minutes=5)
    assert stranger.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    begin(ann, bob)
    clock.wait(minutes=5)
    assert len(smtp.received) == 2


def test_an_unverified_address_gets_no_mail_but_the_inbox_is_told(smtp, clock, ann, bob):
    EmailAddress.objects.update(verified=False)
    begin(ann, bob)
    clock.wait(minutes=5)
    assert smtp.received == []
    assert "It's your turn against Bob" in text(client_of(ann).get("/inbox/"))


def test_a_reminder_does_not_wait_for_a_digest_that_would_come_too_late(smtp, clock, ann, bob):
    ann.mail = "daily"
    ann.save()
    clock.wait(hours=19)  # 07:00, so the deadline comes an hour before a digest
    begin(ann, bob, days_a_turn=1)
    for hours in (0.5, 1, 18, 0.5):
        clock.wait(hours=hours)
    assert [m["Subject"][:9] for m in smtp.received] == ["It's your", "Your time"]


def test_the_owner_can_send_themselves_a_test_and_is_told_why_it_fails(smtp, admin_client):
    def answer():
        return text(admin_client.post("/admin/test-mail/", follow=True), ".messagelist")

    assert "took a test for admin@example.com" in answer()
    assert [each["Subject"] for each in smtp.received] == ["This is a test from Double Solitaire."]
    smtp.answer = "554 Relay access denied"
    assert "Relay access denied" in answer()
    smtp.down()
    assert re.search(r"127\.0\.0\.1:\d+: .*Connection refused", answer())
