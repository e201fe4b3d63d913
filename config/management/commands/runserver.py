import os
from typing import Any

from django.core.management.commands import runserver
from django.utils import autoreload

from config.environment import BadSetting
from config.server.listening import listen
from config.server.serve import serve


class Command(runserver.Command):
    help = "Serves the site, sockets and jobs included, and restarts when the code changes."
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        if not options["skip_checks"]:
            self.check()
        try:
            serve(listen(self.addr, int(self.port), option="runserver PORT"))
        except BadSetting as error:
            self.stderr.write(str(error))
            os._exit(1)  # as Django's own does: sys.exit() would end only this thread
