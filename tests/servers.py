"""Runs the real command in a child process, on loopback."""

import os
import random
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from textwrap import dedent

import httpx
from django.db import connection

COMMAND = [sys.executable, "-c", "from config.cli import main; main()"]
PATIENCE = 120  # seconds. No test expects to wait so long; it only stops one from hanging.


def environment(**changes):
    """The tests' data folder and so their secret key, but the settings of a real site."""
    own = {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "DATABASE_URL": "",
        "REDIS_URL": "",
        "PYTHONDONTWRITEBYTECODE": "",  # compiling Django anew would triple each start
    }
    return os.environ | own | {name: str(value) for name, value in changes.items()}


def command_after(code):
    """The command, in a process that first runs this code."""
    return [*COMMAND[:-1], f"import django; django.setup()\n{dedent(code)}\n{COMMAND[-1]}"]


# Its hourly tidying would write rows just as a test's database is being emptied.
WITHOUT_TIDYING = command_after("""
    from games import jobs
    jobs.WORK = tuple(job for job in jobs.WORK if job.run is not jobs.tidy_up)
""")


def url_of_test_database():
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return f"{os.environ['TEST_DATABASE_URL'].rpartition('/')[0]}/{name}"


def run(*arguments, command=COMMAND, **env):
    """Run a command to its end."""
    return subprocess.run(
        [*command, *map(str, arguments)],
        env=environment(**env),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


def until(condition, seconds=PATIENCE):
    """Wait for something that another process does."""
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, "It never happened."
        time.sleep(0.03)
    return result


_ports = iter(random.SystemRandom().sample(range(15_000, 32_000), 5000))


def free_port():
    """Below those that the system gives to clients, so it stays free during a restart."""
    for port in _ports:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("No port is free.")


class Process:
    """A child process, with its output kept. It can be stopped, and started again."""

    def __init__(self, command, **options):
        self.command, self.options = [str(word) for word in command], options
        self.log = tempfile.NamedTemporaryFile("ab")  # noqa: SIM115

    def is_ready(self):
        raise NotImplementedError

    def launch(self):
        self._earlier = len(self.output)
        self.process = subprocess.Popen(
            self.command, stdin=subprocess.DEVNULL, stdout=self.log, stderr=self.log, **self.options
        )

    def wait_until_ready(self):
        try:
            until(lambda: self.process.poll() is not None or self.is_ready())
            assert self.process.poll() is None, self.output
        except BaseException:
            self.kill()
            raise
        return self

    def start(self):
        self.launch()
        return self.wait_until_ready()

    @property
    def output(self):
        return Path(self.log.name).read_text(errors="replace")

    @property
    def bugs(self):
        """The tracebacks that it has logged."""
        return re.findall(r"ERROR .*\n+(?:Traceback.*\n(?: .*\n)*.*)", self.output)

    def has_said(self, words):
        """Since it was last started."""
        return words in self.output[self._earlier :]

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()


class Server(Process):
    def __init__(self, *arguments, port=None, command=COMMAND, **env):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        super().__init__([*command, "--port", self.port, *arguments], env=environment(**env))

    def is_ready(self):
        with suppress(httpx.TransportError):
            return self.has_said("is at") and self.get("/healthz")
        return False

    def get(self, path, **options):
        return httpx.get(f"{self.url}{path}", trust_env=False, verify=False, **options, timeout=60)


class Worker(Process):
    def __init__(self, command=COMMAND, **env):
        super().__init__([*command, "work"], env=environment(**env))

    def is_ready(self):
        return self.has_said("Running jobs")
