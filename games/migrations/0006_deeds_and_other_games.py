from django.db import migrations, models

import games.models.match


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_constraints"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="game",
            field=models.CharField(
                choices=games.models.match.game_names, default="double-klondike", max_length=30
            ),
        ),
        migrations.AddField(
            model_name="move",
            name="deed",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="notice",
            name="facts",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="notice",
            name="topic",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AlterField(
            model_name="match",
            name="ending",
            field=models.CharField(
                blank=True,
                choices=[
                    ("out", "Out of cards"),
                    ("blocked", "Blocked"),
                    ("resigned", "Resigned"),
                    ("timeout", "Out of time"),
                    ("dead_end", "Dead End"),
                    ("abandoned", "Abandoned"),
                    ("closed", "Event closed"),
                    ("decided", "Decided by a moderator"),
                    ("void", "Void"),
                    ("withdrawn", "Withdrawn"),
                    ("declined", "Declined"),
                    ("expired", "Expired"),
                ],
                max_length=30,
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="game",
            field=models.CharField(choices=games.models.match.game_names, max_length=30),
        ),
        migrations.AlterField(
            model_name="move",
            name="text",
            field=models.CharField(max_length=30),
        ),
    ]
