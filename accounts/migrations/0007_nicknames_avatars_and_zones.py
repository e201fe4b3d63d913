from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_backs_felts_and_taps"),
    ]

    operations = [
        migrations.AddField(
            model_name="renaming",
            name="at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="renaming",
            name="by_moderator",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="user",
            name="colour",
            field=models.CharField(
                blank=True,
                choices=[
                    ("rose", "Rose"),
                    ("amber", "Amber"),
                    ("mint", "Mint"),
                    ("sky", "Sky"),
                    ("lilac", "Lilac"),
                ],
                max_length=5,
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="face",
            field=models.CharField(
                blank=True,
                choices=[
                    ("KS", "King of spades"),
                    ("QS", "Queen of spades"),
                    ("JS", "Jack of spades"),
                    ("KH", "King of hearts"),
                    ("QH", "Queen of hearts"),
                    ("JH", "Jack of hearts"),
                    ("KD", "King of diamonds"),
                    ("QD", "Queen of diamonds"),
                    ("JD", "Jack of diamonds"),
                    ("KC", "King of clubs"),
                    ("QC", "Queen of clubs"),
                    ("JC", "Jack of clubs"),
                ],
                max_length=2,
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="nickname",
            field=models.CharField(blank=True, editable=False, max_length=20),
        ),
        migrations.AddField(
            model_name="user",
            name="no_tips",
            field=models.BooleanField(
                default=False,
                help_text="Otherwise your first match explains each thing as it happens.",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="time_zone_is_fixed",
            field=models.BooleanField(default=False, editable=False),
        ),
    ]
