"""Slow requests wait for their own kind, and for their own visitor."""

import asyncio
import threading
from contextlib import asynccontextmanager

import httpx
import pytest

from config.server.thread_pools import ThreadPool, in_thread_pools


class Site:
    """A request with `?slow` keeps its thread until it is let go."""

    def __init__(self):
        self.let_go, self.held = threading.Event(), []

    def __call__(self, environ, start_response):
        if environ["QUERY_STRING"] == "slow":
            self.held.append(environ["PATH_INFO"])
            self.let_go.wait(60)
        start_response("200 OK", [])
        return [b"done"]


async def ask(application, request, visitor):
    transport = httpx.ASGITransport(application)
    async with httpx.AsyncClient(transport=transport, base_url="http://cards") as client:
        return await client.request(*request.split(), headers={"Cookie": f"sessionid={visitor}"})


@asynccontextmanager
async def busy(site, application, request, visitors):
    slow = [asyncio.create_task(ask(application, f"{request}?slow", each)) for each in visitors]
    try:
        async with asyncio.timeout(30):
            while not site.held:
                await asyncio.sleep(0.01)
            yield
    finally:
        site.let_go.set()
    assert {answer.text for answer in await asyncio.gather(*slow)} == {"done"}


@pytest.mark.parametrize(
    ("slow", "visitors"),
    [
        ("POST /accounts/signup/", range(15)),
        ("POST /accounts/login/", range(15)),
        ("GET /accounts/export/", range(15)),
        ("GET /matches/a/replay/", ["one visitor"] * 15),
        ("POST /matches/a/move/", ["one visitor"] * 15),
    ],
)
def test_slow_work_keeps_nobody_else_from_playing(slow, visitors):
    async def play():
        site = Site()
        application = in_thread_pools(site)
        async with busy(site, application, slow, visitors):
            for request in ("POST /matches/b/move/", "GET /matches/b/board/", "GET /healthz"):
                assert (await ask(application, request, "Ann")).text == "done"
            assert len(site.held) <= 2

    asyncio.run(play())


def test_a_request_that_gets_no_thread_is_told_to_try_again():
    async def wait():
        site = Site()
        pool = ThreadPool(site, threads=1, each=1, longest_wait=0.05)
        async with busy(site, pool, "GET /", ["Bob"]):
            return await ask(pool, "GET /", "Ann")

    answer = asyncio.run(wait())
    assert (answer.status_code, answer.headers["Retry-After"]) == (503, "5")
