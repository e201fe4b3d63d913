"""A person's browser, as far as a real server can tell: requests, and a socket."""

import json
from contextlib import ExitStack

import httpx
import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.helpers import HTMX, client_of
from tests.servers import PATIENCE

PASSWORD = "a long password"
CSRF_TOKEN = "a" * 32


def with_a_real_hash(user):
    """The tests' quick hash means nothing to a real server."""
    user.password = PBKDF2PasswordHasher().encode(PASSWORD, "salt", iterations=1)
    user.save(update_fields=["password"])
    return user


class Visitor(httpx.Client):
    def __init__(self, site, user=None):
        self.site, self.trust = site, getattr(site, "trust", None)
        self.sockets = ExitStack()
        super().__init__(
            base_url=site.url,
            headers={"Origin": site.url},
            limits=httpx.Limits(max_keepalive_connections=0),
            timeout=PATIENCE,
            trust_env=False,
            verify=self.trust or False,
        )
        self.cookies.set("csrftoken", CSRF_TOKEN, "127.0.0.1")
        if user:
            self.cookies.set("sessionid", client_of(user).cookies["sessionid"].value, "127.0.0.1")

    def submit(self, path, headers=None, **fields):
        fields["csrfmiddlewaretoken"] = self.cookies["csrftoken"]
        return self.post(path, data=fields, headers=headers)

    def sign_up(self, name):
        assert self.submit("/accounts/signup/", username=name, password1=PASSWORD).is_redirect

    def log_in(self, name):
        return self.submit("/accounts/login/", login=name, password=PASSWORD)

    def start_klondike(self):
        """Returns the match's id."""
        response = self.submit("/matches/new/", game="double-klondike", deal="2")
        return response.headers["Location"].split("/")[2]

    def move(self, match_id, move, ply):
        return self.submit(f"/matches/{match_id}/move/", HTMX, move=move, ply=ply)

    def board(self, match_id):
        return self.get(f"/matches/{match_id}/board/")

    def socket(self, path="/ws/", **headers):
        """Open, and hearing. A header given as None is left out."""
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = {"Origin": self.site.url, "Cookie": cookies} | headers
        connection = connect(
            self.site.url.replace("http", "ws") + path,
            additional_headers={name: value for name, value in headers.items() if value},
            ssl=self.trust,
            proxy=None,
            open_timeout=PATIENCE,
            ping_interval=None,
            max_queue=None,
        )
        socket = Socket(self.sockets.enter_context(connection))
        socket.drain()
        return socket

    def close(self):
        self.sockets.close()
        super().close()


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def hear(self, **wanted):
        """The next message that has these fields."""
        while True:
            message = json.loads(self.connection.recv(PATIENCE))
            if wanted.items() <= message.items():
                return message

    def follow(self, group):
        self.connection.send(json.dumps({"follow": group}))
        return self.hear(group=group)["topic"]

    def drain(self):
        """Ping, and return all that arrives before the answer."""
        self.connection.send("{}")
        return list(iter(self.hear, {"topic": "pong"}))


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.hear(topic="nothing that is ever said")
    return closed.value.rcvd.code
