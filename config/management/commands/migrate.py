import logging
from typing import Any

from django.core.management.commands import migrate
from django.db import connection, transaction

from config.database import backups, schema, sqlite
from config.server import startup

logger = logging.getLogger(__name__)


class Command(migrate.Command):
    help = "Updates the database's schema, all or nothing. An embedded one is backed up first."

    def execute(self, *args: Any, **options: Any) -> Any:
        startup.open_the_database()
        return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["prune"]:
            schema.refuse_if_newer(connection)
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        is_an_upgrade = sqlite.is_in_use() and schema.is_older(connection)
        if is_an_upgrade:
            logger.info("The database is backed up to %s", backups.before_upgrade())
        # Django commits a migration before it records it, and a crash between the two is for good.
        # SQLite can switch its foreign keys off, as migrations need, only outside a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            super().handle(*args, **options)
        if sqlite.is_in_use():
            sqlite.compact(whatever_is_free=is_an_upgrade)

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()  # it alters no table whose checks are still deferred
        super().migration_progress_callback(action, *args, **kwargs)
