"""Sign-up and refused mail, for the owner. Players are in games.admin, near their matches."""

from django.conf import settings
from django.contrib import admin
from django.db import models
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import RefusedAddress, SignUpLink, SignUpPolicy
from accounts.text import LineField


@admin.register(SignUpPolicy)
class SignUpPolicyAdmin(admin.ModelAdmin[SignUpPolicy]):
    radio_fields = {"mode": admin.VERTICAL}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) and not SignUpPolicy.objects.exists()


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
