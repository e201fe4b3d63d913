"""A filled site in a process of its own, and the driver's side of it."""

import json
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from itertools import count, cycle
from pathlib import Path
from urllib.parse import urlencode

from tests.benchmarks.speed.scripts import script
from tests.servers import PATIENCE, Process, Server, command_after, environment
from tests.services import Postgres, Redis

CSRF_TOKEN = "a" * 32


def session_key(player):
    return f"player{player:026}"


def cookies_of(player):
    return f"sessionid={session_key(player)}; csrftoken={CSRF_TOKEN}; tz=UTC"


@contextmanager
def running_site(players, *, at_scale):
    """With ten matches for each player."""
    with ExitStack() as stack:
        env = {
            "DJANGO_SETTINGS_MODULE": "tests.benchmarks.speed.settings",
            "SOLITAIRE_DATA_DIR": stack.enter_context(tempfile.TemporaryDirectory()),
        } | dict.fromkeys(("SITE_URL", "EMAIL_URL", "DEBUG", "JOBS"), "")
        if at_scale:
            env["DATABASE_URL"] = stack.enter_context(Postgres(durable=True)).url
            env["REDIS_URL"] = stack.enter_context(Redis()).url
        fill = (
            f"from tests.benchmarks.speed.fill import fill; fill({players}, {10 * players}); exit()"
        )
        subprocess.run(command_after(fill), env=environment(**env), check=True)
        site = Site(stack.enter_context(Server(**env)), players)
        yield site
        assert not site.server.bugs, site.server.bugs


class Site:
    def __init__(self, server, players):
        self.server, self.players = server, players
        self._hosts, self._seeds = cycle(range(0, players - 2, 2)), count()

    def deal(self, name, ply=0):
        """A new match, between the next two players."""
        host, seed = next(self._hosts), next(self._seeds)
        match_id = Client(self).json(f"/probe/deal/{name}/{seed}/{host}/{ply}/")
        return Table(match_id, script(name, seed).moves, host, ply)

    def megabytes(self):
        status = Path(f"/proc/{self.server.process.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) * 1024 / 1e6


class Table:
    def __init__(self, match_id, moves, host, ply):
        self.id, self.moves, self.host, self.ply = match_id, moves, host, ply

    @property
    def seat(self):
        return self.moves[self.ply][0]


class Client:
    """One connection, kept open. Plain `http.client`, since its own time is in every figure."""

    def __init__(self, site):
        self.connection = HTTPConnection("127.0.0.1", site.server.port, timeout=PATIENCE)
        self.headers = {
            "Accept-Encoding": "gzip",
            "Content-Type": "application/x-www-form-urlencoded",
            "X-CSRFToken": CSRF_TOKEN,
        }

    def request(self, path, player=0, fields=None):
        """Returns the seconds that it took. Any error ends the benchmark."""
        headers = self.headers | {"Cookie": cookies_of(player)}
        if fields is not None:
            headers["HX-Request"] = "true"
        method, body = ("GET", None) if fields is None else ("POST", urlencode(fields).encode())
        began = time.perf_counter()
        self.connection.request(method, path, body, headers)
        self.response = self.connection.getresponse()
        self.body = self.response.read()
        took = time.perf_counter() - began
        assert self.response.status in (200, 204), f"{path} answered {self.response.status}"
        return took

    def json(self, path):
        self.request(path)
        return json.loads(self.body)

    def floor(self):
        return self.request("/probe/floor/", fields={"move": "draw", "ply": 0})

    def move(self, table):
        seat, move = table.moves[table.ply]
        fields = {"move": move, "ply": table.ply}
        table.ply += 1
        return self.request(f"/matches/{table.id}/move/", table.host + seat, fields)


class Load(Process):
    """One of this package's modules, run as a process until it is stopped."""

    def __init__(self, module, *arguments):
        command = [sys.executable, "-m", f"{__package__}.{module}", *arguments]
        super().__init__(command, env=environment())

    def is_ready(self):
        return self.has_said("ready")

    def __exit__(self, *error):
        lasted = self.process.poll() is None
        self.kill()
        assert lasted, self.output
