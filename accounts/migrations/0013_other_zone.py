from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0012_ended_logins"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="other_date_reached",
            field=models.DateField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="user",
            name="other_zone",
            field=models.CharField(blank=True, db_default="", editable=False, max_length=64),
        ),
    ]
