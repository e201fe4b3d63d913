"""The measures. Each yields lines of the table."""

import json
import math
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from statistics import median, quantiles

from websockets.sync.client import connect

from tests.benchmarks.speed.scripts import ENDLESS, KLONDIKE, SOLITAIRE
from tests.benchmarks.speed.site import Client, Load, cookies_of
from tests.servers import PATIENCE

GAMES = {SOLITAIRE: "Double Solitaire", KLONDIKE: "Double Klondike"}
PAGES = {"Home page": "/", "Lobby": "/lobby/"}
RUNS = 5
CONNECTIONS = 8
# 100,000 players who make 200 moves a day each, in an hour three times as busy as the average
PEAK = 100_000 * 200 * 3 / 86_400


def compare(name, measure, baseline, target):
    """Interleaved, so that both meet the same noise. Each returns seconds."""
    measure(), baseline()  # to warm up
    runs = [(measure(), baseline()) for _ in range(RUNS)]
    figure, against = (f"{1000 * median(side):.2f} ms" for side in zip(*runs, strict=True))
    ratio = median(a / b for a, b in runs)
    return name, figure, against, f"{ratio:.2f}×", f"{target}×", ratio <= target


def limit(name, figure, target, unit=""):
    return name, f"{figure:.0f}{unit}", "", "", f"{target}{unit}", figure <= target


def p95(times):
    return quantiles(times, n=20)[-1]


def moves(site, script, count, average=median, ply=0):
    client, table = Client(site), site.deal(script, ply)
    return average([client.move(table) for _ in range(count)])


def move(bench):
    site, count = bench.site(), bench.requests

    def floor():
        client = Client(site)
        return median(client.floor() for _ in range(count))

    def cpu(game=None):
        client = Client(site)
        act = partial(client.move, site.deal(game)) if game else client.floor
        before = client.json("/probe/cpu/")
        for _ in range(count):
            act()
        return (client.json("/probe/cpu/") - before) / count

    for game, name in GAMES.items():
        yield compare(f"{name} move / the floor", partial(moves, site, game, count), floor, 3)
        yield compare(f"{name} move / the floor, server CPU", partial(cpu, game), cpu, 3)


def queries(bench):
    client = Client(site := bench.site())
    client.headers["Queries"] = "?"
    for game, name in GAMES.items():
        table, counts = site.deal(game), []
        for _ in range(21):
            client.move(table)
            counts.append(int(client.response.headers["Queries"]))
        yield limit(f"Queries: {name} move", median(counts), 8)
    for name, path in (PAGES | {"Profile": "/players/player7/"}).items():
        client.request(path)
        # That these don't grow with the rows shown is asserted in the tests.
        yield f"Queries: {name.lower()}", client.response.headers["Queries"], "", "", "", None


def length(bench):
    site, late = bench.site(), bench.size(1500)
    long_game = site.deal(ENDLESS, late - 1)

    def at_the_end():
        client = Client(site)
        return median(client.move(long_game) for _ in range(20))

    early = partial(moves, site, ENDLESS, 20, ply=9)
    yield compare(f"Double Klondike move {late:,} / move 10", at_the_end, early, 1.3)


def size(bench):
    def page(path, site):
        client = Client(site)
        return median(client.request(path, site.players // 2 + n) for n in range(7))

    def poll(site):
        client = Client(site)
        return median(client.json("/probe/poll/") for _ in range(20))

    large, small = bench.site(large=True), bench.site()
    measures = {
        **{f"{n} move": partial(moves, script=g, count=20) for g, n in GAMES.items()},
        **{n: partial(page, p) for n, p in (PAGES | {"Leaderboard": "/players/"}).items()},
        "Idle job poll": poll,
    }
    for name, measure in measures.items():
        name = f"{name}, {10 * large.players:,} matches / {10 * small.players:,}"
        yield compare(name, partial(measure, large), partial(measure, small), 1.5)


def sockets(bench):
    def delivery(site, game):
        """To the opponent's socket; played alone, to the player's other tab."""
        client, table, url = Client(site), site.deal(game), site.server.url

        def socket_of(player):
            headers = {"Origin": url, "Cookie": cookies_of(player)}
            return connect(
                f"{url.replace('http', 'ws')}/ws/",
                additional_headers=headers,
                proxy=None,
                max_queue=None,
            )

        def heard(socket, ply):
            while json.loads(socket.recv(PATIENCE)).get("ply") != ply:
                pass
            return time.perf_counter()

        times, guest = [], table.host + (game == SOLITAIRE)
        with socket_of(guest) as his, socket_of(table.host) as hers, ThreadPoolExecutor(1) as ear:
            for _ in range(bench.requests):
                hearing = ear.submit(heard, (his, hers)[table.seat], table.ply + 1)
                began = time.perf_counter()
                client.move(table)
                times.append(hearing.result() - began)
        return p95(times)

    count, quiet = bench.size(2000), bench.site()
    with bench.new_site() as crowded:
        for game in GAMES:  # so that all is loaded that ever will be
            delivery(crowded, game)
        for path in PAGES.values():
            Client(crowded).request(path)
        idle = crowded.megabytes()
        with Load("crowd", crowded.server.port, count - 2, crowded.players):
            for game, name in GAMES.items():
                name = f"{name} move to a socket, p95, {count:,} open / 2"
                yield compare(name, *(partial(delivery, s, game) for s in (crowded, quiet)), 2)
            more = (crowded.megabytes() - idle) * 1000 / count
    yield limit("Memory, idle", idle, 150, " MB")
    yield limit("Memory, for each 1,000 sockets", more, 50, " MB")


def search(bench):
    site = bench.site()
    with Load("search") as searcher:

        def slowest(game, searching):
            searcher.process.send_signal(signal.SIGCONT if searching else signal.SIGSTOP)
            return moves(site, game, bench.requests, p95)

        for game, name in GAMES.items():
            busy, idle = partial(slowest, game, True), partial(slowest, game, False)
            yield compare(f"{name} move, p95, during a search / idle", busy, idle, 1.5)


def throughput(bench):
    def play(site, tables, until):
        client, made = Client(site), 0
        for table in cycle(tables):
            if time.perf_counter() > until or table.ply == len(table.moves):
                break
            waiting = table.host + 1 - table.seat
            client.move(table)
            if table in two_handed:  # the opponent's page fetches its board
                client.request(f"/matches/{table.id}/board/", waiting)
            made += 1
        return made

    count = max(bench.size(200), 2 * CONNECTIONS)
    for at_scale, name in {False: "embedded", True: "PostgreSQL and Redis"}.items():
        if at_scale and not bench.can_run_at_scale:
            yield f"Moves a second, {name}", "not installed", "", "", "", None
            continue
        with bench.new_site(at_scale=at_scale) as site, ThreadPoolExecutor(CONNECTIONS) as pool:
            tables = [site.deal(game) for game in GAMES for _ in range(count // 2)]
            two_handed = set(tables[: count // 2])
            with Load("crowd", site.server.port, 2 * count, site.players):
                began = time.perf_counter()
                shares = [tables[n::CONNECTIONS] for n in range(CONNECTIONS)]
                made = sum(pool.map(partial(play, site, until=began + bench.size(15)), shares))
                rate = made / (time.perf_counter() - began)
        yield f"Moves a second, {count} matches in play, {name}", f"{rate:.0f}", "", "", "", None
        needed = math.ceil(PEAK / rate)
        yield f"Such processes for {PEAK:.0f} moves a second", f"{needed}", "", "", "", None


ROWS = {row.__name__: row for row in (move, queries, length, size, sockets, search, throughput)}
