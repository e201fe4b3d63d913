from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


class ContactPage(models.Model):
    """One row, or none: who runs the site, and whatever their law wants said."""

    text = models.TextField(
        _("text"),
        max_length=5000,
        help_text=_(
            "Who runs this site, how to reach them, and any legal notice. Anybody can read it. "
            "It is plain text, in which addresses become links."
        ),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("contact page")

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    def get_absolute_url(self) -> str:
        return reverse("contact")
