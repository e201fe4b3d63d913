import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.models.event


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_renamings_and_private_sites"),
        ("games", "0002_pushes_and_indexes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="auditentry",
            name="renaming",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="accounts.renaming",
            ),
        ),
        migrations.AddField(
            model_name="auditentry",
            name="with_stake",
            field=models.BooleanField(default=False, verbose_name="the owner's own case"),
        ),
        migrations.AddField(
            model_name="event",
            name="rules_version",
            field=models.PositiveSmallIntegerField(default=1),  # the only one that there was
        ),
        migrations.AlterField(
            model_name="event",
            name="rules_version",
            field=models.PositiveSmallIntegerField(default=games.models.event.latest_version),
        ),
        migrations.AddField(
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
                    ("repaired", "Repaired"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="record_read",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="void_reason",
            field=models.CharField(blank=True, max_length=500),
        ),
        migrations.AddField(
            model_name="notice",
            name="event",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="notices",
                to="games.event",
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="giver",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="gifts",
                to="games.seat",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="no_show",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="auditentry",
            name="action",
            field=models.CharField(
                choices=[
                    ("dismiss", "Dismiss the report"),
                    ("warn", "Warn the player"),
                    ("hide", "Hide the message"),
                    ("mute", "Mute the player"),
                    ("suspend", "Suspend the player"),
                    ("rename", "Rename the player"),
                    ("unmute", "Lift the mute"),
                    ("reinstate", "Lift the suspension"),
                    ("end", "End the match, lost by the player"),
                    ("void", "Void the match"),
                    ("reset_link", "Issue a password-reset link"),
                    ("two_factor", "Switch off their two-factor login"),
                    ("appoint", "Appoint as a moderator"),
                    ("stand_down", "Stand down as a moderator"),
                    ("owner", "Make an owner"),
                    ("not_owner", "Stand down as an owner"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("turn", "Turn"),
                    ("reminder", "Reminder"),
                    ("challenge", "Challenge"),
                    ("result", "Result"),
                    ("joined", "Joined"),
                    ("more_time", "More Time"),
                    ("race", "Race"),
                    ("race_over", "Race Over"),
                    ("news", "News"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("no_show", True)), fields=["user"], name="no_shows"
            ),
        ),
    ]
