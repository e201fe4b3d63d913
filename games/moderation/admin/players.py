from datetime import date
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.policy import Right, may
from common.admin import ReadOnly
from games.matches.actions.changes import Refused
from games.matches.admin import moderate_link
from games.models import Match
from games.moderation.actions import appointments
from games.moderation.admin.desk import desk
from games.moderation.queries.cases import how_long
from games.words import say


class RightsForm(forms.ModelForm[User]):
    def clean(self) -> None:
        user, rights = self.instance, ("groups", "is_superuser")
        if (user.closed_at or not may(user, Right.LOG_IN)) and any(
            map(self.cleaned_data.get, rights)
        ):
            raise forms.ValidationError(
                _("Only a member whose account is open can be given rights.")
            )
        if not self.cleaned_data.get("is_superuser"):
            try:
                appointments.check_another_owns(user)
            except Refused as refusal:
                raise forms.ValidationError(say(refusal)) from None


@admin.register(User)
class UserAdmin(ReadOnly, admin.ModelAdmin[User]):
    form = RightsForm
    list_display = ["__str__", "date_joined", "seen", "is_guest", "parent", "is_staff", "moderate"]
    list_select_related = ["parent"]
    list_filter = ["is_staff", "is_guest", "is_active", "date_joined"]
    search_fields = ["username", "username_key", "nickname", "renamings__old_name"]
    filter_horizontal = ["groups"]
    ordering = ["-pk"]
    show_full_result_count = False
    view_on_site = False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        """Only an owner hands out rights, whatever permissions anyone else is given."""
        return request.user.is_superuser

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        about = [
            "username",
            *["parent"] * bool(obj and obj.is_child),
            "date_joined",
            "seen",
            "muted",
            "suspended",
            "moderate",
        ]
        return [*about, "email"] if request.user.is_superuser else about

    def get_fields(self, request: HttpRequest, obj: User | None = None) -> list[Any]:
        return [*self.get_readonly_fields(request, obj), "groups", "is_superuser"]

    @admin.display(description=_("last seen (UTC date)"), ordering="last_seen")
    def seen(self, user: User) -> date:
        return user.last_seen

    def save_model(self, request: Any, obj: User, form: Any, change: bool) -> None:
        before = appointments.Rights.of(obj)
        obj.groups.set(form.cleaned_data["groups"])
        # Rights are of no use outside the admin, and staff without any would only be immune.
        obj.is_staff = obj.is_superuser or obj.groups.exists() or obj.user_permissions.exists()
        obj.save(update_fields=["is_staff", "is_superuser"])
        appointments.log(request.user, obj, before)

    @admin.display(description=_("muted"))
    def muted(self, player: User) -> str:
        return how_long(player.muted_until) if player.is_muted else gettext("no")

    @admin.display(description=_("suspended"))
    def suspended(self, player: User) -> str:
        return how_long(player.suspended_until) if player.is_suspended else gettext("no")

    @admin.display(description=pgettext_lazy("verb", "moderate"))
    def moderate(self, player: User) -> str:
        return moderate_link(player)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.moderate_view)
        return [path("<int:pk>/moderate/", view, name="moderate"), *super().get_urls()]

    def moderate_view(self, request: Any, pk: int) -> HttpResponse:
        if not request.user.has_perm("games.moderate"):
            raise PermissionDenied
        player, asked = get_object_or_404(User, pk=pk), request.GET.get("match", "")
        played = Match.objects.filter(seats__user=player).distinct()
        match = get_object_or_404(played, pk=asked) if asked.isalnum() else None
        return desk(request, player, match, None)
