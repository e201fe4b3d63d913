"""Push, against a service on loopback that decrypts each message and verifies its signature."""

import json
import os
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.core import mail
from django.utils import translation

from accounts import push
from accounts.models import PushSubscription
from games import jobs
from games.deals.actions import races
from games.models import Notice
from tests.helpers import begin, client_of, html, invite, make, text
from tests.servers import PATIENCE, until

KEY, AUTH = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)  # the browser's


def encode(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decode(text):
    return urlsafe_b64decode(f"{text}==")


def subscription_to(endpoint):
    point = KEY.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return {"endpoint": endpoint, "p256dh": encode(point), "auth": encode(AUTH)}


class Service(ThreadingHTTPServer):
    """Answers with `status`, or with the number that ends the address. At /hangs, it waits."""

    status = 201

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.posts, self.paths, self.freed = [], [], threading.Event()

    @contextmanager
    def serving(self):
        with self:
            threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
            yield self
            self.freed.set()
            self.shutdown()

    @property
    def subscription(self):
        return subscription_to(f"{self.origin}/phone")

    def open(self, post, site_key):
        headers, body = post
        token = headers["Authorization"].removeprefix("vapid t=").split(",")[0]
        signed, _, signature = token.rpartition(".")
        r, s = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
        site = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decode(site_key))
        site.verify(utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
        assert json.loads(decode(signed.split(".")[1]))["aud"] == self.origin
        return json.loads(http_ece.decrypt(body, private_key=KEY, auth_secret=AUTH))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.posts.append(
            (self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        )
        self.server.paths.append(self.path)
        if self.path == "/hangs":
            self.server.freed.wait(PATIENCE)
        self.send_response(int(self.path[1:]) if self.path[1:].isdigit() else self.server.status)
        self.send_header("Location", f"{self.server.origin}/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *args):
        pass


@pytest.fixture
def service(settings, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with Service().serving() as server:
        settings.PUSH_SERVICES = [server.origin]
        yield server


@pytest.fixture
def phone(clock, service, ann):
    client = client_of(ann)
    assert client.post("/accounts/push/", service.subscription).status_code == 204
    return client


def test_a_turn_is_pushed_once_encrypted_and_signed(phone, service, clock, ann, bob):
    match = begin(ann, bob)
    make(begin(ann, bob), "t1-f")  # she has acted in this one
    clock.wait(minutes=5)
    clock.wait(days=1)
    site_key = html(phone.get("/accounts/preferences/")).select_one("[data-key]")["data-key"]
    (post,) = service.posts
    assert service.open(post, site_key) == {
        "text": "It's your turn against Bob",
        "url": match.get_absolute_url(),
        "topic": match.pk,
    }
    assert post[0]["Topic"] == match.pk


@pytest.mark.parametrize("status", [404, 410])
def test_an_expired_subscription_is_dropped(phone, service, clock, ann, bob, status):
    service.status = status
    begin(ann, bob)
    clock.wait(minutes=5)
    assert not PushSubscription.objects.exists()


@pytest.mark.parametrize("status", [503, 307])
def test_a_failing_service_is_retried_and_the_mail_still_goes(
    phone, service, clock, addresses, ann, bob, status
):
    service.status = status
    begin(ann, bob)
    for _ in range(6):
        clock.wait(minutes=5)
    assert (len(service.posts), len(mail.outbox)) == (3, 1)


def subscribe(user, service, path):
    details = subscription_to(f"{service.origin}{path}")
    assert client_of(user).post("/accounts/push/", details).status_code == 204


def test_only_the_device_that_failed_is_tried_again(phone, service, clock, ann, bob):
    subscribe(ann, service, "/503")
    begin(ann, bob)
    for _ in range(6):
        clock.wait(minutes=5)
    assert sorted(service.paths) == ["/503"] * 3 + ["/phone"]


def test_a_device_that_hangs_holds_up_no_other(clock, service, ann, bob):
    subscribe(ann, service, "/hangs")
    subscribe(bob, service, "/phone")
    for first, second in [(ann, bob)] * 3 + [(bob, ann)]:
        begin(first, second)
    clock.traveller.shift(5 * 60)
    until(lambda: jobs.send_push() and len(service.paths) == 2)
    assert sorted(service.paths) == ["/hangs", "/phone"]
    service.freed.set()
    clock.run_jobs()
    assert service.paths.count("/hangs") == 3


@pytest.mark.parametrize("status", [400, 403])
def test_a_refused_message_is_logged_and_the_device_is_kept(
    phone, service, clock, ann, bob, caplog, status
):
    service.status = status
    begin(ann, bob)
    for _ in range(3):
        clock.wait(minutes=5)
    assert (len(service.posts), PushSubscription.objects.count()) == (1, 1)
    assert f"refused a push with status {status}" in caplog.text


@pytest.mark.parametrize("number", [12, 123, 1234, 12345, 1234567])
def test_a_topic_is_always_base64_as_apple_wants(phone, service, clock, ann, bob, number):
    races.start_race(bob, [ann], 1, {})
    Notice.objects.update(id=number)
    clock.wait(minutes=5)
    assert decode(service.posts[0][0]["Topic"])


@pytest.mark.parametrize(
    ("site", "sender", "contact"),
    [
        ("https://cards.example.org:8443", "cards@localhost", "https://cards.example.org"),
        ("https://cards.lan", "Cards <Me@Example.org>", "mailto:me@example.org"),
        ("https://192.168.1.2", "cards@192.168.1.2", "mailto:nobody@example.com"),
        ("", "Double Solitaire <cards@localhost>", "mailto:nobody@example.com"),
    ],
)
def test_the_service_is_given_a_public_contact(
    phone, service, clock, ann, bob, settings, site, sender, contact
):
    settings.SITE_URL, settings.DEFAULT_FROM_EMAIL = site, sender
    begin(ann, bob)
    clock.wait(minutes=5)
    claims = service.posts[0][0]["Authorization"].split(".")[1]
    assert json.loads(decode(claims))["sub"] == contact


def test_logging_out_ends_the_subscription(phone, service, clock, ann, bob):
    phone.post("/accounts/logout/")
    begin(ann, bob)
    clock.wait(minutes=5)
    assert (service.posts, PushSubscription.objects.count()) == ([], 0)


@pytest.mark.parametrize(
    ("endpoint", "known"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://jmt17.google.com/fcm/send/a:b", True),
        ("https://web.push.apple.com/a", True),
        ("https://db5p.notify.windows.com/w/?token=a", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org\\@fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com/a\nHost: example.org", False),
        ("http://127.0.0.1:8000/", False),
    ],
)
def test_only_the_browsers_push_services_are_known(endpoint, known):
    assert push.is_known_service(endpoint) == known


@pytest.mark.parametrize("change", [{"endpoint": "https://example.org/a"}, {"p256dh": "A" * 87}])
def test_a_bad_subscription_is_refused(service, ann, change):
    assert client_of(ann).post("/accounts/push/", service.subscription | change).status_code == 422
    assert not PushSubscription.objects.exists()


def test_a_new_password_or_a_guests_sign_up_keeps_the_subscription(
    phone, service, clock, ann, bob, client
):
    change = {
        "oldpassword": "a long password",
        "password1": "a new one!",
        "password2": "a new one!",
    }
    phone.post("/accounts/password/change/", change)
    begin(ann, bob)
    client.post(invite(bob, seat=1).get_invitation_url())
    client.post("/accounts/push/", service.subscription | {"endpoint": f"{service.origin}/guest"})
    client.post("/accounts/signup/", {"username": "Gus", "password1": "a long password"})
    clock.wait(minutes=5)
    assert len(service.posts) == 2


def test_a_push_is_in_the_players_language(phone, service, clock, ann, bob):
    page = phone.get("/accounts/preferences/", headers={"Accept-Language": "de"})
    begin(ann, bob)
    with translation.override("es"):
        clock.wait(minutes=5)
    pushed = service.open(*service.posts, html(page).select_one("[data-key]")["data-key"])
    assert pushed["text"] == "Du bist dran gegen Bob"


def test_the_owner_can_send_themselves_a_test(service, admin_client):
    def answer():
        return text(admin_client.post("/admin/test-push/", follow=True), ".messagelist")

    assert "Turn notifications on first" in answer()
    admin_client.post("/accounts/push/", service.subscription)
    assert answer() == "A test is on its way to 1 device of yours."
    pushed = service.open(service.posts[0], push.public_key())
    assert pushed["text"] == "This is a test from Double Solitaire."
    service.status = 403
    assert answer() == "The push service refused it, with status 403."
