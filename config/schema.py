"""Which release a database is from."""

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader

from config.environment import BadSetting


def is_new(database: BaseDatabaseWrapper) -> bool:
    return not MigrationLoader(database).applied_migrations


def is_older(database: BaseDatabaseWrapper) -> bool:
    loader = MigrationLoader(database)
    applied = loader.applied_migrations
    return bool(applied) and any(leaf not in applied for leaf in loader.graph.leaf_nodes())


def refuse_if_newer(database: BaseDatabaseWrapper) -> None:
    loader = MigrationLoader(database)
    squashed = {key for migration in loader.disk_migrations.values() for key in migration.replaces}
    if unknown := loader.applied_migrations.keys() - loader.disk_migrations.keys() - squashed:
        raise BadSetting(
            f"The database is from a newer release: it has {'.'.join(min(unknown))}. "
            "Run that release, or restore a backup from before the upgrade."
        )
