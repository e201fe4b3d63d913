import logging
from typing import Any

from django.core.management.commands import migrate
from django.db import connection, transaction

from config import backups, schema

logger = logging.getLogger(__name__)


class Command(migrate.Command):
    help = "Updates the database's schema, all or nothing. An embedded one is backed up first."

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["prune"]:
            schema.refuse_if_newer(connection)
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        if connection.vendor == "sqlite" and schema.is_older(connection):
            logger.info("The database is backed up to %s", backups.back_up(label="before-upgrade"))
        # Django commits a migration before it records it, and a crash between the two is for good.
        # SQLite can switch its foreign keys off, as migrations need, only outside a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()  # it alters no table whose checks are still deferred
        super().migration_progress_callback(action, *args, **kwargs)
