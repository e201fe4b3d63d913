"""The owner's own settings, and refused mail. Players are in games.admin, near their matches."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.db import models
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import ContactPage, RefusedAddress, SignUpLink, SignUpPolicy
from common.fields import LineField


class OneRowAdmin(admin.ModelAdmin[Any]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) and not self.get_queryset(request).exists()


@admin.register(SignUpPolicy)
class SignUpPolicyAdmin(OneRowAdmin):
    radio_fields = {"mode": admin.VERTICAL}


@admin.register(ContactPage)
class ContactPageAdmin(OneRowAdmin):
    def view_on_site(self, page: ContactPage) -> str:
        return page.get_absolute_url()


@admin.register(SignUpLink)
class SignUpLinkAdmin(admin.ModelAdmin[SignUpLink]):
    list_display = ["__str__", "link", "created_at"]
    view_on_site = False
    formfield_overrides = {models.CharField: {"form_class": LineField}}

    @admin.display(description=_("link"))
    def link(self, link: SignUpLink) -> str:
        return f"{settings.BASE_URL}{link.get_absolute_url()}"


@admin.register(RefusedAddress)
class RefusedAddressAdmin(admin.ModelAdmin[RefusedAddress]):
    list_display = ["address", "reason", "refused_at"]
    ordering = ["-refused_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False
