"""A filled site in a process of its own, and the driver's side of it."""

import gzip
import json
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection
from itertools import count, cycle
from pathlib import Path
from urllib.parse import urlencode

from games.rules.cards import write_cards
from tests.benchmarks.speed.checkouts import HERE
from tests.benchmarks.speed.scripts import script
from tests.servers import PATIENCE, Process, Server, command_after, environment
from tests.services import Postgres, Redis

CSRF_TOKEN = "a" * 32


def session_key(player):
    return f"player{player:026}"


def cookies_of(player):
    return f"sessionid={session_key(player)}; csrftoken={CSRF_TOKEN}; tz=UTC"


@contextmanager
def running_site(players, *, at_scale=False, code=HERE):
    """With ten matches for each player. `code` is the folder of the commit to run."""
    with ExitStack() as stack:
        env = {
            "DJANGO_SETTINGS_MODULE": "tests.benchmarks.speed.settings",
            "SOLITAIRE_DATA_DIR": stack.enter_context(tempfile.TemporaryDirectory()),
        } | dict.fromkeys(("SITE_URL", "EMAIL_URL", "DEBUG", "JOBS"), "")
        env |= {"PYTHONPATH": code, "PYTHONSAFEPATH": "on"}
        services = []
        if at_scale:
            services = [stack.enter_context(Postgres(durable=True)), stack.enter_context(Redis())]
            env |= {"DATABASE_URL": services[0].url, "REDIS_URL": services[1].url}
        fill = (
            f"from tests.benchmarks.speed.fill import fill; fill({players}, {10 * players}); exit()"
        )
        subprocess.run(command_after(fill), env=environment(**env), check=True)
        site = Site(stack.enter_context(Server(**env)), players, services)
        yield site
        assert not site.server.bugs, site.server.bugs


def cpu_of(pid):
    """Seconds used by a process, and by its children that are still there. It needs Linux."""
    seconds = 0
    with suppress(OSError):  # it has just ended
        seconds = time.clock_gettime(~pid << 3 | 2)  # as clock_getcpuclockid() would name it
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            seconds += sum(cpu_of(int(child)) for child in children.read_text().split())
    return seconds


class Site:
    def __init__(self, server, players, services):
        self.server, self.players, self.services = server, players, services
        self._hosts, self._seeds = cycle(range(0, players - 2, 2)), count()

    def deal(self, name, ply=0, host=None):
        """A new match, between the host and the next player."""
        host, seed = next(self._hosts) if host is None else host, next(self._seeds)
        played = script(name, seed)
        moves = " ".join(f"{seat}{move}" for seat, move in played.moves[:ply])
        query = urlencode({"game": played.game, "deck": write_cards(played.deck), "moves": moves})
        match_id = Client(self).json(f"/probe/deal/{name}/{host}/?{query}")
        return Table(match_id, played.moves, host, ply, seed)

    def clear_tables(self):
        """Returns once whatever a trial had queued has been worked off."""
        while True:
            before = self.cpu()
            with suppress(AssertionError):
                Client(self).json("/probe/clear/")
            time.sleep(0.5)
            if self.cpu() - before < 0.1:
                return

    def requests(self):
        return Client(self).json("/probe/requests/")

    def cpu(self):
        return cpu_of(self.server.process.pid)

    def services_cpu(self):
        return sum(cpu_of(service.process.pid) for service in self.services)

    def megabytes(self):
        status = Path(f"/proc/{self.server.process.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) * 1024 / 1e6


class Table:
    def __init__(self, match_id, moves, host, ply, seed):
        self.id, self.moves, self.host, self.ply, self.seed = match_id, moves, host, ply, seed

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
        return json.loads(
            gzip.decompress(self.body) if self.response.headers["Content-Encoding"] else self.body
        )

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
