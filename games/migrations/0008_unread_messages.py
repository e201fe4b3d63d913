"""Notes how far each player has read the chat. What was said before then counts as read."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models


def read_everything(apps: Apps, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    messages = apps.get_model("games", "Message").objects.using(database)
    latest = messages.aggregate(pk=models.Max("pk", default=0))["pk"]
    seats = apps.get_model("games", "Seat").objects.using(database)
    seats.filter(match__in=messages.values("match")).update(read_message=latest)


class Migration(migrations.Migration):
    dependencies = [("games", "0007_deeds_of_old_moves")]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="read_message",
            field=models.PositiveBigIntegerField(db_default=0, default=0),
        ),
        migrations.RunPython(read_everything, migrations.RunPython.noop),
    ]
