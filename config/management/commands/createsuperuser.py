from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.db import connection

from config import schema, startup


class Command(createsuperuser.Command):
    help = "Makes an account that owns the site, even before its first start."

    def execute(self, *args: Any, **options: Any) -> Any:
        schema.refuse_if_newer(connection)
        # Only a new one: an older one may be in use by the release that it is from.
        if schema.is_new(connection):
            startup.migrate()
        return super().execute(*args, **options)
