from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_repair")]

    operations = [
        migrations.AddConstraint(
            model_name="block",
            constraint=models.CheckConstraint(
                condition=models.Q(("blocker", models.F("blocked")), _negated=True),
                name="block_of_another",
            ),
        ),
    ]
