"""Holds sockets open and pings as pages do: `crowd PORT SOCKETS PLAYERS`."""

import asyncio
import random
import resource
import sys

from websockets.asyncio.client import connect

from tests.benchmarks.speed.site import cookies_of

PING_EVERY, LONGEST = 20, 900  # seconds


async def ping(socket):
    await asyncio.sleep(random.uniform(0, PING_EVERY))
    while True:
        await socket.send("{}")
        await asyncio.sleep(PING_EVERY)


async def listen(socket):
    while True:
        await socket.recv()


async def main(port, sockets, players):
    async with asyncio.timeout(LONGEST), asyncio.TaskGroup() as tasks:
        for n in range(sockets):
            socket = await connect(
                f"ws://127.0.0.1:{port}/ws/",
                origin=f"http://127.0.0.1:{port}",
                additional_headers={"Cookie": cookies_of(n % players)},
                proxy=None,
                ping_interval=None,
            )
            tasks.create_task(ping(socket))
            tasks.create_task(listen(socket))
        print("ready", flush=True)


if __name__ == "__main__":
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000) if most > 0 else 10_000, most))
    asyncio.run(main(*map(int, sys.argv[1:])))
