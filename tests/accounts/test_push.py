"""Push, against a service on loopback that decrypts each message and verifies its signature."""

import json
import os
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, HTTPServer

import http_ece
import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.core import mail

from accounts import push
from accounts.models import PushSubscription
from tests.helpers import begin, client_of, html, invite, make


def encode(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decode(text):
    return urlsafe_b64decode(f"{text}==")


class Service(HTTPServer):
    status = 201

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.key, self.auth, self.posts = (
            ec.generate_private_key(ec.SECP256R1()),
            os.urandom(16),
            [],
        )

    @property
    def subscription(self):
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return {
            "endpoint": f"{self.origin}/phone",
            "p256dh": encode(point),
            "auth": encode(self.auth),
        }

    def open(self, post, site_key):
        headers, body = post
        token = headers["Authorization"].removeprefix("vapid t=").split(",")[0]
        signed, _, signature = token.rpartition(".")
        r, s = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
        site = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decode(site_key))
        site.verify(utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
        assert json.loads(decode(signed.split(".")[1]))["aud"] == self.origin
        return json.loads(http_ece.decrypt(body, private_key=self.key, auth_secret=self.auth))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.posts.append(
            (self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        )
        self.send_response(self.server.status)
        self.send_header("Location", f"{self.server.origin}/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *args):
        pass


@pytest.fixture
def service(settings, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with Service() as server:
        settings.PUSH_SERVICES = [server.origin]
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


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
