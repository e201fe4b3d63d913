"""Copies Double Solitaire's ratings into the table that every other game's were in."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations


def gather(apps: Apps, schema_editor: Any) -> None:
    old, new = (apps.get_model("games", name) for name in ("Rating", "GameRating"))
    database = schema_editor.connection.alias
    rows = old.objects.using(database).values("user_id", "mu", "sigma", "matches")
    new.objects.using(database).bulk_create(new(game="double-solitaire", **row) for row in rows)


class Migration(migrations.Migration):
    dependencies = [("games", "0017_remove_match_record_read")]

    operations = [migrations.RunPython(gather)]
