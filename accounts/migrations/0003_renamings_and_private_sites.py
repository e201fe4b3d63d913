import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_refused_addresses"),
    ]

    operations = [
        migrations.CreateModel(
            name="Renaming",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("old_name", models.CharField(blank=True, max_length=30)),
                ("new_name", models.CharField(blank=True, max_length=30)),
                ("old_key", models.CharField(blank=True, db_index=True, max_length=90)),
                ("lookalike_key", models.TextField(blank=True, db_index=True)),
            ],
        ),
        migrations.AlterField(
            model_name="signuppolicy",
            name="mode",
            field=models.CharField(
                choices=[
                    ("open", "Anyone may sign up"),
                    (
                        "invited",
                        "Only with a sign-up link, though anyone may look in or be a guest",
                    ),
                    ("closed", "Nobody may sign up, though anyone may look in or be a guest"),
                    (
                        "private",
                        "A private site: only members get in, and joining takes a sign-up link",
                    ),
                ],
                default="open",
                max_length=7,
            ),
        ),
        migrations.AddField(
            model_name="renaming",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="renamings",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
