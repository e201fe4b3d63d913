import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_too_long"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="event",
            name="event_a_day_or_a_race",
        ),
        migrations.RenameField(
            model_name="match",
            old_name="helped",
            new_name="hinted",
        ),
        migrations.RemoveField(
            model_name="fixture",
            name="was_voided",
        ),
        migrations.AddField(
            model_name="event",
            name="cut_off",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="event",
            name="round",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="season",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="races",
                to="games.season",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="forfeit_because",
            field=models.CharField(
                blank=True,
                choices=[("no_move", "No Move"), ("out", "Out")],
                db_default="",
                max_length=7,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="knew_deal",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="restarted",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="shown_to",
            field=models.ManyToManyField(related_name="games_shown", to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name="notice",
            name="leaver",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.seasonplayer",
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="cut_short",
            field=models.BooleanField(db_default=False, default=False, verbose_name="ended early"),
        ),
        migrations.AddField(
            model_name="season",
            name="has_old_table",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="season",
            name="rounds",
            field=models.PositiveSmallIntegerField(db_default=0, default=0, verbose_name="rounds"),
        ),
        migrations.AddField(
            model_name="seat",
            name="days_given",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AlterField(
            model_name="fixture",
            name="undealt",
            field=models.CharField(
                blank=True,
                choices=[
                    ("first_out", "Forfeited by the first"),
                    ("second_out", "Forfeited by the second"),
                    ("both_out", "Forfeited by both"),
                    ("block", "Kept apart by a block"),
                    ("cut_short", "The season was ended first"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="void_because",
            field=models.CharField(
                blank=True,
                choices=[
                    ("unplayed", "Unplayed"),
                    ("no_show", "No Show"),
                    ("one_player", "One Player"),
                    ("second_try", "Second Try"),
                    ("shut_out", "Shut Out"),
                    ("moderator", "Moderator"),
                    ("called_off", "Called Off"),
                    ("cut_short", "Cut Short"),
                    ("repaired", "Repaired"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("day__isnull", False), ("host", None), ("season", None)),
                    models.Q(("day", None), ("host__isnull", False), ("season", None)),
                    models.Q(
                        ("day", None),
                        ("host", None),
                        ("round__isnull", False),
                        ("season__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="event_a_day_a_race_or_a_round",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(fields=("season", "round"), name="one_race_a_round"),
        ),
    ]
