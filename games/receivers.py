from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.apps import AppConfig
from django.apps import apps as installed_apps
from django.apps.registry import Apps
from django.contrib import messages
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import Group, Permission
from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.models import Session
from django.db.models.signals import m2m_changed, post_delete, post_migrate
from django.dispatch import receiver
from django.http import HttpRequest
from django.urls import reverse

from accounts.admission import asked_for_a_link
from accounts.login import shared_browser
from accounts.mail import address_refused
from accounts.models import User
from accounts.models.user import MODERATORS
from games import live
from games.actions import accounts, notices
from games.actions.changes import Refused
from games.queries import clubs
from games.rules import Message
from games.views.help_marks import note_watched_as_a_visitor
from games.words import say

MODERATORS_MAY = (
    "moderate",
    "view_report",
    "view_auditentry",
    "view_match",
    "view_user",
    "view_club",
    "view_season",
)


@receiver(user_logged_in)
def merge_or_remember_the_guest(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if not (guest := shared_browser.guest_in(request)):
        return
    device = request.session.session_key or ""
    if shared_browser.claims_the_games(request):
        signing_up = request.path == reverse("account_signup")
        try:
            accounts.adopt_games(guest, user, signing_up=signing_up, device=device)
        except Refused as refusal:
            messages.info(request, say(refusal))
        else:
            return
    shared_browser.remember(request, guest)
    guest.push_subscriptions.filter(session_key=device).delete()
    request.session.pop("wants_push", None)
    messages.info(request, say(Message("Log out when {guest} wants to carry on.", guest=guest)))


@receiver(user_logged_in)
def remember_what_the_visitor_watched(request: HttpRequest, user: User, **kwargs: Any) -> None:
    note_watched_as_a_visitor(request, user)


@receiver(asked_for_a_link)
def admit_by_an_owners_club(request: HttpRequest, **kwargs: Any) -> bool:
    club = clubs.at_the_end_of(request.session.get("club_link", ""))
    return bool(club and clubs.link_is_a_sign_up_link(club))


@receiver(address_refused)
def say_that_mail_was_refused(user: User, address: str, **kwargs: Any) -> None:
    link = reverse("account_email")
    notices.tell_of(user, "mail_refused", {"address": address}, link, inbox_only=True)


@receiver(post_delete, sender=Session)
def close_the_sockets_of_an_ended_session(instance: Session, **kwargs: Any) -> None:
    if user_id := instance.get_decoded().get(SESSION_KEY):
        live.shut_out(user_id, reload=False)


@receiver([password_changed, password_reset])
def close_the_sockets_of_the_old_password(user: User, **kwargs: Any) -> None:
    """A socket is sent its player's boards, whether or not its session has a known device."""
    live.shut_out(user.pk, reload=False)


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
