from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0018_gather_ratings")]

    operations = [
        migrations.DeleteModel("Rating"),
        migrations.RenameModel("GameRating", "Rating"),
        migrations.AlterField(
            "rating",
            "user",
            models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings"),
        ),
        migrations.AlterField("move", "words", models.CharField(blank=True, max_length=100)),
    ]
