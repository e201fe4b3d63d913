"""Queries that are turned into SQL once, for the few that every request, move or home page makes.

Building a query takes the ORM about ten times as long as the database takes to answer it. The ORM
still writes the SQL and makes the rows.
"""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Model, QuerySet, Value

Row = TypeVar("Row")


class Blank(Expression):
    """Holds the place of an argument in the SQL."""

    def __init__(self, index: int, example: object) -> None:
        super().__init__(Value(example).output_field)
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]

    def get_group_by_cols(self) -> list[Any]:
        return []


class _Plan:
    def __init__(self, rows: Any, connection: Any) -> None:
        self._rows, self._connection = rows, connection
        compiler = self._compiler = rows.query.get_compiler(connection=connection)
        self._sql, self._parameters = compiler.as_sql()
        converters = compiler.get_converters(
            [each[0] for each in compiler.select[: compiler.col_count]]
        )
        compiler.get_converters = lambda expressions: converters
        rows.query.get_compiler = lambda *args, **kwargs: compiler

    @property
    def has_a_fixed_time(self) -> bool:
        """SQLite's dates have become text by now, so it is their text that is looked at."""
        return any(re.match(r"\d{4}-\d\d-\d\d", str(each)) for each in self._parameters)

    def run(self, values: list[object]) -> list[Any]:
        parameters = [
            each.output_field.get_db_prep_value(values[each.index], self._connection)
            if isinstance(each, Blank)
            else each
            for each in self._parameters
        ]
        self._compiler.as_sql = lambda: (self._sql, parameters)
        return list(self._rows._iterable_class(self._rows))


def prepared(build: Callable[..., QuerySet[Any, Row]]) -> Callable[..., list[Row]]:
    """Runs `build` once for each thread, with a `Blank` for each argument.

    Whatever varies must be an argument, used only in a filter. A fixed time is refused.
    No argument may be None. A row stands for its key. Nothing is prefetched.
    """

    @wraps(build)
    def run(*arguments: object) -> list[Row]:
        connection = connections[DEFAULT_DB_ALIAS]
        plans = vars(connection).setdefault("plans", {})
        values = [each.pk if isinstance(each, Model) else each for each in arguments]
        if build not in plans:
            blanks = (Blank(index, value) for index, value in enumerate(values))
            if (plan := _Plan(build(*blanks), connection)).has_a_fixed_time:
                raise TypeError(
                    f"{build.__name__} has a date or a time in it: make it an argument."
                )
            plans[build] = plan
        rows: list[Row] = plans[build].run(values)
        return rows

    return run
