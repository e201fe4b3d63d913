from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_unread_messages"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="has_tips",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="share_token",
            field=models.CharField(blank=True, db_default="", default="", max_length=22),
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
                    ("chat", "Chat"),
                    ("race", "Race"),
                    ("race_over", "Race Over"),
                    ("news", "News"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("share_token", ""), _negated=True),
                fields=("share_token",),
                name="one_shared_replay",
            ),
        ),
    ]
