"""People at their tables, each making a move a second."""

import asyncio
import random
import time
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field

from games.bots.catalogue import BOTS
from games.rules import GAMES
from tests.benchmarks.speed.pages import open_page
from tests.benchmarks.speed.scripts import COMPUTER, SOLITAIRE, script

RULES, CHOOSE = GAMES[SOLITAIRE], BOTS[SOLITAIRE].opponent.choose_move
THINKING = 1  # seconds for a move
SETTLING = 2  # seconds of play before anything is counted


@dataclass
class Trial:
    waits: list = field(default_factory=list)  # seconds
    moves: int = 0
    cpu: float = 0
    services_cpu: float = 0
    requests: dict = field(default_factory=dict)  # by route


class Stop(Exception):
    pass


async def between_people(table, pages, trial):
    """The wait is from the tap until both see the move."""
    for seat, move in table.moves[table.ply :]:
        began = time.perf_counter()
        table.ply += 1
        await _timed(trial, pages[seat].move(move), pages[1 - seat].reaches(table.ply))
        trial.moves += 1
        await asyncio.sleep(began + THINKING - time.perf_counter())
    raise AssertionError("The script is too short.")


async def against_the_computer(table, pages, trial):
    """The wait is for a move's reply, or for the computer's next card."""
    (page,), state, ply = pages, RULES.deal(script(SOLITAIRE, table.seed).deck), 0
    page.entries |= {n: move for n, (_, move) in enumerate(table.moves[: table.ply], 1)}
    while page.board["status"] == "playing":
        while ply + 1 in page.entries:
            ply += 1
            state = RULES.apply(state, RULES.parse_move(page.entries[ply]))
        if ply < int(page.board["ply"]):
            return  # a turn was longer than the log, so the position is unknown
        if page.board["turn"] == "you":
            await asyncio.sleep(max(page.watch_until - time.perf_counter(), 0) + THINKING)
            await _timed(trial, page.move(str(CHOOSE(RULES.view(state, 0), "medium", ply))))
            trial.moves += 1
        else:
            await _timed(trial, page.reaches(ply + 1))


async def doing_nothing(table, pages, trial):
    await asyncio.Event().wait()


async def _timed(trial, *steps):
    """What is still awaited when the trial ends counts for as long as it has taken."""
    began = time.perf_counter()
    try:
        await asyncio.gather(*steps)
    finally:
        trial.waits.append(time.perf_counter() - began)


def play(site, how, count, seconds):
    """So many tables, for so long. They begin at different points of different deals."""
    name = COMPUTER if how is against_the_computer else SOLITAIRE
    tables = [site.deal(name, ply=random.randrange(30)) for _ in range(count)]
    trial = Trial()
    try:
        asyncio.run(_play(site, how, tables, seconds, trial))
    except* Stop:
        pass
    except* ConnectionError:  # it was too busy to answer
        trial.waits = [float("inf")] * 2
    finally:
        site.clear_tables()
    return trial


async def _play(site, how, tables, seconds, trial):
    async def begin(table, pages):
        await asyncio.sleep(random.uniform(0, THINKING))
        await how(table, pages, trial)

    async with AsyncExitStack() as stack, asyncio.TaskGroup() as tasks:
        seated = []
        for table in tables:
            players = range(table.host, table.host + (1 if how is against_the_computer else 2))
            opening = (open_page(site.server.port, n, table.id, tasks) for n in players)
            seated.append((table, [await stack.enter_async_context(each) for each in opening]))
        for table, pages in seated:
            tasks.create_task(begin(table, pages))
        await measure(site, seconds, trial)


async def measure(site, seconds, trial):
    """Lets play settle, counts for so long, and then stops it."""
    await asyncio.sleep(SETTLING)
    await asyncio.to_thread(site.requests)
    trial.waits, trial.moves = [], 0
    before = site.cpu(), site.services_cpu()
    await asyncio.sleep(seconds)
    trial.cpu, trial.services_cpu = site.cpu() - before[0], site.services_cpu() - before[1]
    with suppress(AssertionError):  # by a server that is too busy
        trial.requests = site.requests()
    raise Stop
