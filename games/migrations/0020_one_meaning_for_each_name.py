from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0019_one_rating_table")]

    # Naming the tables first keeps the renaming from touching them.
    operations = [
        migrations.AlterModelTable("move", "games_move"),
        migrations.AlterModelTable("message", "games_message"),
        migrations.RenameModel("Move", "PlayedMove"),
        migrations.RenameModel("Message", "ChatMessage"),
        migrations.AlterModelOptions(
            "playedmove", {"ordering": ["number"], "verbose_name": "move"}
        ),
    ]
