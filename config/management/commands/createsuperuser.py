from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.auth.management.commands import createsuperuser
from django.db import connection

from accounts.models import User
from config.database import schema
from config.server import startup


class Command(createsuperuser.Command):
    help = "Makes an account that owns the site, even before its first start."

    def execute(self, *args: Any, **options: Any) -> Any:
        startup.open_the_database()
        schema.refuse_if_newer(connection)
        # Only a new database is migrated: an older one may be in use by its own release.
        if schema.is_new(connection):
            startup.migrate()
        return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        owners = User.objects.filter(is_superuser=True)
        before = list(owners.values_list("pk", flat=True))
        super().handle(*args, **options)
        for owner in owners.exclude(pk__in=before).exclude(email=""):
            self.stdout.write(_confirm_address_of(owner))


def _confirm_address_of(owner: User) -> str:
    """Whoever can run this command needs no link to prove who they are."""
    address = EmailAddress.objects.create(user=owner, email=owner.email.lower())
    address.set_as_primary()
    if address.set_verified():
        return f"{address} counts as confirmed, so a password reset would be mailed there."
    return f"{address} stays unconfirmed, since another account has confirmed it."
