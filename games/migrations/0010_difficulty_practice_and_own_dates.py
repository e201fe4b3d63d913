from datetime import timedelta
from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.db.models import F
from django.utils import timezone


def close_when_the_date_has_ended_everywhere(apps: Any, schema_editor: Any) -> None:
    days = apps.get_model("games", "Event").objects.using(schema_editor.connection.alias)
    still_open = days.filter(day__isnull=False, closed=False, closes_at__gt=timezone.now())
    still_open.update(closes_at=F("closes_at") + timedelta(hours=12))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_tips_and_shared_replays"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="streak_needs",
            field=models.CharField(
                choices=[("card", "Card"), ("move", "Move"), ("late", "Late")],
                db_default="move",
                default="card",
                max_length=4,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="difficulty",
            field=models.CharField(blank=True, db_default="", default="", max_length=10),
        ),
        migrations.AddField(
            model_name="match",
            name="past_event",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="unranked_games",
                to="games.event",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="practice_from",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="Shelf",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(blank=True, db_index=True, editable=False, null=True),
                ),
                ("failures", models.PositiveIntegerField(default=0, editable=False)),
                ("last_error", models.CharField(blank=True, editable=False, max_length=200)),
                ("game", models.CharField(max_length=30)),
                ("variant", models.CharField(max_length=100)),
                ("difficulty", models.CharField(max_length=10)),
                ("numbers", models.JSONField(default=list)),
                ("wanted", models.PositiveIntegerField(default=0)),
            ],
            options={
                "verbose_name_plural": "shelves",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("game", "variant", "difficulty"), name="one_shelf_each"
                    )
                ],
            },
        ),
        migrations.RunPython(close_when_the_date_has_ended_everywhere, migrations.RunPython.noop),
    ]
