"""Who may sign up, and who may look in."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


class SignUpPolicy(models.Model):
    """One row, or none while sign-up is open."""

    class Mode(models.TextChoices):
        OPEN = "open", _("Anyone may sign up")
        INVITED = "invited", _("Only with a sign-up link, though anyone may look in or be a guest")
        CLOSED = "closed", _("Nobody may sign up, though anyone may look in or be a guest")
        PRIVATE = (
            "private",
            _("A private site: only members get in, and joining takes a sign-up link"),
        )

    mode = models.CharField(_("mode"), max_length=7, choices=Mode, default=Mode.OPEN)

    class Meta:
        verbose_name = verbose_name_plural = _("sign-up policy")

    def __str__(self) -> str:
        return self.get_mode_display()

    @classmethod
    def current(cls) -> str:
        return cls.objects.values_list("mode", flat=True).first() or cls.Mode.OPEN

    @classmethod
    def takes_a_link(cls) -> bool:
        return cls.current() in (cls.Mode.INVITED, cls.Mode.PRIVATE)

    @classmethod
    def is_private(cls) -> bool:
        return cls.current() == cls.Mode.PRIVATE


def new_token() -> str:
    return secrets.token_urlsafe(16)


class SignUpLink(models.Model):
    """Lets one person sign up while that is by invitation only, or the site is private."""

    note = models.CharField(_("who it is for"), max_length=100, blank=True)
    token = models.CharField(max_length=22, unique=True, default=new_token, editable=False)
    created_at = models.DateTimeField(_("created at"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("sign-up link")
        verbose_name_plural = _("sign-up links")

    def __str__(self) -> str:
        return self.note or gettext("Sign-up link %(number)s") % {"number": self.pk}

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])
