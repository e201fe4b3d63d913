"""The writes of a move, with SQL made from the models' fields. Reads are `accounts.prepared`."""

from collections.abc import Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model

from accounts.prepared import Blank, prepared

__all__ = ["Blank", "Player", "insert", "prepared", "update"]

Player = Any  # a user, or the blank for one: a union that the ORM's stubs refuse in a filter


def update(row: Model, columns: Sequence[str]) -> None:
    """As `save(update_fields=columns)`, for plain values, and with no signals."""
    meta, quote = row._meta, connection.ops.quote_name
    fields: list[Any] = [meta.get_field(column) for column in columns]
    changes = ", ".join(f"{quote(field.column)} = %s" for field in fields)
    sql = f"UPDATE {quote(meta.db_table)} SET {changes} WHERE {quote(str(meta.pk.column))} = %s"
    with connection.cursor() as cursor:
        cursor.execute(sql, _values(row, [*fields, meta.pk]))


def insert(
    rows: Sequence[Model], unique: Sequence[str] = (), replacing: Sequence[str] = ()
) -> None:
    """As `bulk_create`, for plain values. The rows are not given their keys.

    Where a row has the same `unique` columns, it is kept, `replacing` only those.
    """
    if rows:
        meta, quote = rows[0]._meta, connection.ops.quote_name
        fields = [field for field in meta.concrete_fields if not field.primary_key]
        columns, marks = (
            ", ".join(quote(str(f.column)) for f in fields),
            ", ".join("%s" for _ in fields),
        )
        sql = f"INSERT INTO {quote(meta.db_table)} ({columns}) VALUES ({marks})"
        if unique:
            changes = ", ".join(f"{name} = EXCLUDED.{name}" for name in map(quote, replacing))
            sql += f" ON CONFLICT ({', '.join(map(quote, unique))}) DO UPDATE SET {changes}"
        with connection.cursor() as cursor:
            cursor.executemany(sql, [_values(row, fields) for row in rows])


def _values(row: Model, fields: Sequence[Any]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
