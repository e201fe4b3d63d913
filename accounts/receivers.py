import re
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.account.signals import password_reset
from django.conf import settings
from django.contrib import messages
from django.contrib.admin.models import LogEntry
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext

from accounts import languages, names
from accounts.login import devices
from accounts.models import RefusedAddress, SignUpLink, User


@receiver(user_logged_in)
def keep_open_forms_working(request: HttpRequest, **kwargs: Any) -> None:
    """Django changes the CSRF secret at login, which would void the forms in every other tab.

    That guards against a secret planted beforehand, as the Origin check and SameSite also do.
    """
    secret = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    if re.fullmatch("[A-Za-z0-9]{32}", secret):
        request.META["CSRF_COOKIE"] = secret


@receiver(user_logged_in)
def speak_their_language(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """The messages that this request leaves for the next page are in their language too."""
    if user.fixed_language:
        languages.speak(request, user.fixed_language)


@receiver(user_logged_in)
def tell_of_a_new_name(request: HttpRequest, user: User, **kwargs: Any) -> None:
    typed = names.key(request.POST.get("login", ""))
    removed = user.renamings.filter(old_key=typed, by_moderator=True)
    if typed and typed != user.username_key and removed.exists():
        news = gettext("A moderator has changed your name to %(name)s. Your inbox says why.")
        messages.info(request, news % {"name": user})


@receiver(password_reset)
def end_the_lockout(request: HttpRequest, user: User, **kwargs: Any) -> None:
    # allauth does so only for an account that has an email address.
    get_adapter()._delete_login_attempts_cached_email(request, username=user.username)


@receiver(password_reset)
def stay_logged_in(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if request.user == user:
        update_session_auth_hash(request, user)
        request.session.save()  # allauth is about to end each stored session that is outdated


@receiver(post_save, sender=User)
def end_the_old_passwords_sessions(instance: User, created: bool, **kwargs: Any) -> None:
    if not created and "password" in (kwargs["update_fields"] or ["password"]):
        devices.end_outdated(instance)


@receiver(post_delete, sender=Session)
def forget_its_device(instance: Session, **kwargs: Any) -> None:
    devices.forget(instance.pk)


@receiver(post_delete, sender=EmailAddress)
def forget_its_refusal(instance: EmailAddress, **kwargs: Any) -> None:
    if not EmailAddress.objects.filter(email__iexact=instance.email).exists():
        RefusedAddress.objects.filter(address=instance.email.lower()).delete()


@receiver(post_delete, sender=SignUpLink)
def forget_who_it_was_for(instance: SignUpLink, **kwargs: Any) -> None:
    """The owner's note may be a real name, which would outlive the account."""
    logged = LogEntry.objects.filter(content_type__model="signuplink", object_id=str(instance.pk))
    logged.update(object_repr=str(SignUpLink(pk=instance.pk)))
