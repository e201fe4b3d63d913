"""Runs the real command in a child process, on loopback."""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
from django.conf import settings
from django.db import connection

COMMAND = [sys.executable, "-c", "from config.cli import main; main()"]


def environment(**changes):
    """The tests' data folder and so their secret key, but the settings of a real site."""
    return os.environ | {"DJANGO_SETTINGS_MODULE": "config.settings"} | changes


def url_of_test_database():
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return f"{os.environ['TEST_DATABASE_URL'].rpartition('/')[0]}/{name}"


class Server:
    def __init__(self, *arguments, port=0, **env):
        self.arguments, self.port = arguments, port
        self.env = environment(**env)
        self.log = Path(tempfile.mkstemp(dir=settings.DATA_DIR, suffix=".log")[1])

    def start(self):
        seen = len(self.output)
        with self.log.open("a") as log:
            command = [*COMMAND, "--port", str(self.port), *self.arguments]
            self.process = subprocess.Popen(command, env=self.env, stdout=log, stderr=log)
        try:
            found = until(lambda: self._announcement(seen), seconds=90)
            self.port = int(found[1])
            self.url = f"http://127.0.0.1:{self.port}"
            until(self._answers, seconds=30)
        except BaseException:
            self.kill()
            raise
        return self

    def _announcement(self, seen):
        assert self.process.poll() is None, self.output
        return re.search(r"(?:is at|listening on) http://\S+:(\d+)/", self.output[seen:])

    def _answers(self):
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False).status_code
        except httpx.TransportError:
            return None

    @property
    def output(self):
        return self.log.read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(20)
        finally:
            self.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()


def until(condition, seconds=20):
    """Wait for something that another process does. The limit only stops a test from hanging."""
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, "It never happened."
        time.sleep(0.03)
    return result
