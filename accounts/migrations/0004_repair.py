import logging
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models

logger = logging.getLogger(__name__)


def repair(apps: Apps, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    blocks = apps.get_model("accounts", "Block").objects.using(database)
    for block in blocks.filter(blocker=models.F("blocked")):
        logger.warning("Repaired block %s: somebody had blocked themselves.", block.pk)
        block.delete()
    users = apps.get_model("accounts", "User").objects.using(database)
    for user in users.filter(is_staff=True, is_superuser=False, groups=None, user_permissions=None):
        logger.warning("Repaired user %s: they were staff, with no rights.", user.pk)
        users.filter(pk=user.pk).update(is_staff=False)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_renamings_and_private_sites")]

    operations = [migrations.RunPython(repair, migrations.RunPython.noop)]
