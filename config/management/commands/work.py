import asyncio
import signal
from typing import Any

from django.core.management.base import BaseCommand

from common import job_loop
from config.server.startup import joining_the_site
from config.upkeep.jobs import JOBS
from games import live


class Command(BaseCommand):
    help = "Runs the jobs, such as deadlines and mail, for web processes that have JOBS=off."

    def handle(self, *args: Any, **options: Any) -> None:
        with joining_the_site(alone=False):
            asyncio.run(self._work())

    async def _work(self) -> None:
        loop, stop = asyncio.get_running_loop(), asyncio.Event()
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(stop.set))
        live.send_from(loop)
        # It looks often, since no request here can wake the computer's job.
        with job_loop.running(JOBS, look_every=0.2):
            self.stdout.write("Running jobs (Ctrl+C stops it)")
            self.stdout.flush()
            await stop.wait()
