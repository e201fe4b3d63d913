from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def empty_the_shelves(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Their deals were graded by another standard. A shelf is stocked again when it is needed."""
    apps.get_model("games", "Shelf").objects.update(numbers=[], wanted=0, due_at=None)


class Migration(migrations.Migration):
    dependencies = [("games", "0024_a_daily_deal_for_each_game")]
    operations = [migrations.RunPython(empty_the_shelves, migrations.RunPython.noop)]
