from typing import Any

from django.core.management.base import CommandError

from config.database import backups, damage
from games.management.commands import verify


class Command(verify.Command):
    help = f"Checks the database's file. {verify.Command.help}"

    def handle(self, *args: Any, **options: Any) -> None:
        backups.refuse_a_lost_database()
        if found := damage.check():
            self.stdout.write(found)
            raise CommandError("No match was checked.")
        super().handle(*args, **options)
