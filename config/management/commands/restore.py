from argparse import ArgumentParser
from os.path import isfile
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from config.database import backups, locks, restoring, schema
from games.players.actions import accounts


class Command(BaseCommand):
    help = "Replaces the embedded database with a backup, and keeps the one that it replaces."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a path, or the name of a file in backups/")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This restores SQLite only. Restore PostgreSQL with pg_restore.")
        # Path.is_file would raise where the present folder is closed to the site's user.
        found = next(filter(isfile, (file, backups.folder() / file)), None)
        if not found:
            raise CommandError(
                f"There is no file {file} that this user may read. Put it in {backups.folder()}."
            )
        try:
            with locks.on_database("site", wait=2):
                kept, remarks = restoring.restore(found)
                if schema.is_older(connection):
                    remarks.append("It is from an older release, which can still open it.")
                else:
                    accounts.settle_after_a_restore()
                connection.close()
        except locks.Taken:
            raise CommandError("The site is running. Stop it first.") from None
        if kept:
            remarks.insert(0, f"The database that it replaced is kept as {kept}")
        else:
            remarks.append(
                "If it is from another server, bring its secret-key, or all are logged out."
            )
        self.stdout.write("\n".join([f"Restored {found}", *remarks]))
