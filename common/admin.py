from typing import Any, ClassVar

from django.http import HttpRequest


class ReadOnly:
    """Shows rows that are changed only through actions, if at all."""

    list_filter: ClassVar[Any]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter on any column, which could read a deck out one card at a time."""
        offered = (each if isinstance(each, str) else each[0] for each in self.list_filter)
        return lookup.partition("__")[0] in offered

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False
