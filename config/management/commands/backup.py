from argparse import ArgumentParser
from os.path import lexists
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from config.database import backups, daily_backups, sqlite


class Command(BaseCommand):
    help = "Copies the embedded database. People can go on playing."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, help="by default, a dated file in the data folder"
        )

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This copies SQLite only. Back PostgreSQL up with pg_dump.")
        backups.refuse_a_lost_database()
        if sqlite.is_empty():
            raise CommandError(f"There is no database at {sqlite.path()}.")
        if file and daily_backups.date_of(file):
            raise CommandError(f"{file.name} would be thinned out as a daily backup. Rename it.")
        if file and lexists(file):  # Path.exists would raise for a closed folder
            raise CommandError(f"{file} exists already. Name a new file.")
        self.stdout.write(str(backups.back_up(file)))
