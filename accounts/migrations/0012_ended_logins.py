from datetime import timedelta
from typing import Any

from django.apps.registry import Apps
from django.core import signing
from django.db import migrations
from django.utils.crypto import salted_hmac

SESSION_SALT = "django.contrib.sessions.SessionStore"
PASSWORD_SALT = "django.contrib.auth.models.AbstractBaseUser.get_session_auth_hash"


def end_the_sessions_of_old_passwords(apps: Apps, schema_editor: Any) -> None:
    """Their rows were left, and so their devices went on getting pushes."""
    sessions = apps.get_model("sessions.Session").objects
    for table in ("usersessions.UserSession", "accounts.PushSubscription"):
        devices = apps.get_model(table).objects
        for pk, key, password in list(devices.values_list("pk", "session_key", "user__password")):
            session = sessions.filter(pk=key).first()
            if not session or _is_outdated(session.session_data, password):
                devices.filter(pk=pk).delete()


def _is_outdated(stored: str, password: str) -> bool:
    try:
        session = signing.loads(stored, salt=SESSION_SALT)
    except signing.BadSignature:  # under another key nothing can be told
        return False
    present = salted_hmac(PASSWORD_SALT, password, algorithm="sha256").hexdigest()
    return bool(session.get("_auth_user_hash") != present)


def unlock_the_names_of_accounts_that_took_a_guest(apps: Apps, schema_editor: Any) -> None:
    """A guest's removed nickname should lock only the account that they signed up as."""
    renamings = apps.get_model("accounts.Renaming").objects
    of_guests = renamings.filter(by_moderator=True, old_key="", user__is_guest=False)
    for renaming in of_guests.exclude(at=None).exclude(old_name="").select_related("user"):
        joined = renaming.user.date_joined
        at_sign_up = renaming.user.as_guest.filter(closed_at__lt=joined + timedelta(seconds=10))
        if renaming.at > joined or not at_sign_up.exists():
            renamings.filter(pk=renaming.pk).update(by_moderator=False)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_reset_links"),
        ("games", "0013_names_for_translation"),  # deleting a device deletes its pushes
        ("sessions", "0001_initial"),
        ("usersessions", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(end_the_sessions_of_old_passwords, migrations.RunPython.noop),
        migrations.RunPython(
            unlock_the_names_of_accounts_that_took_a_guest, migrations.RunPython.noop
        ),
    ]
