import logging
from typing import Any

from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from config import backups

logger = logging.getLogger(__name__)


class Command(migrate.Command):
    help = "Updates the database's schema. An embedded database is backed up first."

    def handle(self, *args: Any, **options: Any) -> None:
        only_looking = options["plan"] or options["check_unapplied"]
        if connection.vendor == "sqlite" and not only_looking and _is_an_upgrade():
            logger.info("The database is backed up to %s", backups.back_up(label="before-upgrade"))
        super().handle(*args, **options)


def _is_an_upgrade() -> bool:
    executor = MigrationExecutor(connection)
    pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
    return bool(pending and executor.loader.applied_migrations)
