from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.models import Model
from django.db.utils import ConnectionHandler
from tqdm import tqdm

from accounts.models import User
from config.database import schema

SOURCE = "source"


class Command(BaseCommand):
    # dumpdata and loaddata would round times off and insert a row at a time.
    help = "Copies a site's SQLite database into the empty PostgreSQL one at DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            default=settings.EMBEDDED_DATABASE,
            help="by default, the data folder's database",
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to copy into.")
        if not file.is_file():
            raise CommandError(f"There is no database at {file}.")
        source = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
        connections[SOURCE] = ConnectionHandler({"default": {}, SOURCE: source})[SOURCE]
        call_command("migrate", interactive=False, verbosity=0)
        _check_releases_agree(file)
        if User.objects.exists():
            raise CommandError("The PostgreSQL database has players already. Use an empty one.")
        self.stdout.write(f"Copied {_copy_everything():,} rows.")


def _check_releases_agree(file: Path) -> None:
    source = connections[SOURCE]
    try:
        schema.refuse_if_newer(source)
    except DatabaseError as error:
        raise CommandError(f"Cannot read {file}: {error}.") from None
    if schema.is_new(source) or schema.is_older(source):
        raise CommandError(f"{file} is from an older release. Run `migrate` on it first.")


def _copy_everything() -> int:
    every = apps.get_models(include_auto_created=True)
    models = [model for model in every if model._meta.managed and not model._meta.proxy]
    tables = [model._meta.db_table for model in models]
    # One snapshot is read, and all or none of it written. Foreign keys are checked at the end.
    with transaction.atomic(SOURCE), transaction.atomic(), connection.cursor() as cursor:
        total = sum(model._base_manager.using(SOURCE).count() for model in models)
        for statement in connection.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)  # the permissions that migrating made have other ids
        with tqdm(total=total, unit=" rows", disable=None) as progress:
            for model in models:
                _copy_table(model, cursor, progress)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return total


def _copy_table(model: type[Model], cursor: Any, progress: "tqdm[Any]") -> None:
    quote, fields = connection.ops.quote_name, model._meta.local_concrete_fields
    columns = ", ".join(quote(str(field.column)) for field in fields)
    rows = model._base_manager.using(SOURCE).order_by().values_list(*(f.attname for f in fields))
    with cursor.copy(f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN") as copy:
        for row in rows.iterator():
            values = zip(fields, row, strict=True)
            copy.write_row([field.get_db_prep_save(value, connection) for field, value in values])
            progress.update()
