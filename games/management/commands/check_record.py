from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.rules.records import MAX_BYTES, BadRecord, check_record


class Command(BaseCommand):
    help = "Replays game records and checks their fingerprints and results."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        bad = sum(not self._check(path) for path in files)
        if bad:
            raise CommandError(f"{bad} of {len(files)} records failed the check.")

    def _check(self, path: Path) -> bool:
        try:
            with path.open("rb") as file:
                self.stdout.write(f"{path}: good. {check_record(file.read(MAX_BYTES + 1))}")
        except (OSError, BadRecord) as error:
            self.stderr.write(f"{path}: {getattr(error, 'strerror', error)}")
            return False
        return True
