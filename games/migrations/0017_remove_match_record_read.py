from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0016_settle_results")]

    operations = [migrations.RemoveField(model_name="match", name="record_read")]
