"""Known games, played against a real server that may fail at any moment."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
from django.db import connection

from games.rules import GAMES
from tests import helpers, vectors
from tests.servers import until


def script(vector):
    """Each move, after the number of the seat that makes it."""
    seats = map(GAMES[vector["game"]].turn, vectors.positions(vector))
    return list(zip(seats, vector["moves"].split(), strict=False))


def ply_of(response):
    return int(re.search(r'id="board"[^>]*\sdata-ply="(\d+)"', response.text)[1])


def at_once(*acts):
    """Start them all at the same instant, and return their results."""
    ready = threading.Barrier(len(acts))

    def run(act):
        ready.wait()
        try:
            return act()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(acts)) as pool:
        return list(pool.map(run, acts))


class Table:
    """Plays a match in a thread, as far as it is allowed, sending again whatever gets no answer."""

    def __init__(self, match, vector, browsers):
        self.match, self.script, self.browsers = match, script(vector), browsers
        self.ply = self.allowed = 0  # every move up to ply has been acknowledged
        self._leaving = False

    def __enter__(self):
        self._pool = ThreadPoolExecutor(1)
        self._playing = self._pool.submit(self._play)
        return self

    def __exit__(self, *error):
        self._leaving = True
        self._pool.shutdown()
        self._playing.result()

    def allow(self, moves):
        self.allowed = min(self.ply + moves, len(self.script))

    def wait_for(self, ply):
        until(lambda: self.ply >= ply or (self._playing.done() and self._playing.result()))

    def _play(self):
        while not self._leaving:
            until(lambda: self._leaving or (self.ply < self.allowed and self._move()))

    def _move(self):
        seat, move = self.script[self.ply]
        try:
            response = self.browsers[seat].move(self.match.pk, move, self.ply)
        except httpx.TransportError:
            return False
        if response.status_code == 503:
            return False
        # A 409 one ply on is a move that was stored, though its answer was lost.
        assert response.status_code in (200, 409)
        assert ply_of(response) == self.ply + 1
        self.ply += 1
        return True

    def moves(self, count):
        return " ".join(move for _, move in self.script[:count])


def tables_of_both_games(server, visitor, player, pairs):
    tables, longest = [], max(vectors.SOLITAIRE, key=lambda vector: len(vector["moves"]))
    for n in range(pairs):
        users = player(f"Ann{n}"), player(f"Bob{n}")
        browsers = [visitor(server, user) for user in users]
        tables.append(Table(helpers.begin(*users, longest), longest, browsers))
        tables.append(Table(helpers.klondike(users[0]), vectors.KLONDIKE_WIN, browsers))
    return tables
