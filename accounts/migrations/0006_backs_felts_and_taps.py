from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_constraints"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="back",
            field=models.CharField(
                choices=[("rosette", "Rosette"), ("waves", "Waves"), ("stars", "Stars")],
                default="rosette",
                max_length=7,
                verbose_name="backs of the cards",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="felt",
            field=models.CharField(
                choices=[
                    ("green", "Green"),
                    ("blue", "Blue"),
                    ("wine", "Wine"),
                    ("slate", "Slate"),
                ],
                default="green",
                max_length=5,
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="two_taps",
            field=models.BooleanField(
                default=False,
                help_text="Otherwise one tap moves a card that has only one place to go.",
                verbose_name="always ask where a card goes",
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="large_print",
            field=models.BooleanField(default=False, help_text="Bigger words and cards."),
        ),
    ]
