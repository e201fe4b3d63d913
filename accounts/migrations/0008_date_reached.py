from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_nicknames_avatars_and_zones"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="date_reached",
            field=models.DateField(editable=False, null=True),
        ),
    ]
