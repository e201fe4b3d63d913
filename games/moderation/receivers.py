from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed_apps
from django.apps.registry import Apps
from django.contrib.auth.models import Group, Permission
from django.db.models.signals import m2m_changed, post_migrate
from django.dispatch import receiver

from accounts.models import User
from accounts.models.user import MODERATORS

MODERATORS_MAY = (
    "moderate",
    "view_report",
    "view_auditentry",
    "view_match",
    "view_user",
    "view_club",
    "view_season",
)


@receiver(m2m_changed, sender=User.groups.through)
def end_a_former_moderators_immunity(action: str, instance: Any, **kwargs: Any) -> None:
    if action in ("post_remove", "post_clear"):
        ids = [instance.pk] if isinstance(instance, User) else kwargs["pk_set"] or []
        no_rights = {"is_superuser": False, "groups": None, "user_permissions": None}
        User.objects.filter(pk__in=ids, **no_rights).update(is_staff=False)


@receiver(post_migrate)
def make_the_moderators_group(
    app_config: AppConfig, using: str, apps: Apps = installed_apps, **kwargs: Any
) -> None:
    # Permissions are made app by app, and ours are all there once auth's turn has come.
    # After a migration of only some apps, `apps` may not have auth's tables yet.
    if app_config.label == "auth" and "auth" in apps.app_configs:
        group, _ = Group.objects.using(using).get_or_create(name=MODERATORS)
        group.permissions.add(*Permission.objects.using(using).filter(codename__in=MODERATORS_MAY))
