from typing import Any

from django.core.management.commands import runserver
from django.utils import autoreload

from config.listening import listen
from config.server import serve


class Command(runserver.Command):
    help = "Serves the site, sockets and jobs included, and restarts when the code changes."

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        serve(listen(self.addr, int(self.port)))
