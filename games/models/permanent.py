from typing import Any, ClassVar, NoReturn, Self, TypeVar

from django.db import models

Row = TypeVar("Row", bound=models.Model)


class AppendOnly(models.QuerySet[Row]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise TypeError(f"A {self.model._meta.verbose_name_raw} is never changed.")

    def delete(self) -> NoReturn:
        raise TypeError(f"A {self.model._meta.verbose_name_raw} is never deleted.")

    delete.queryset_only = True  # type: ignore[attr-defined]

    def bulk_update(self, *args: Any, **kwargs: Any) -> NoReturn:
        self.update()

    def bulk_create(self, *args: Any, **kwargs: Any) -> list[Row]:
        if kwargs.get("update_conflicts"):
            self.update()
        return super().bulk_create(*args, **kwargs)


class Permanent(models.Model):
    """A row that is written once."""

    objects: ClassVar[models.Manager[Self]] = AppendOnly.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Inserting an id that exists fails, so a stored row can't be saved over.
        kwargs["force_insert"] = True
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError(f"A {self._meta.verbose_name_raw} is never deleted.")
