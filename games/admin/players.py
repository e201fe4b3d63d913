from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path

from accounts.models import User
from games.admin.common import ReadOnly, moderate_link
from games.admin.desk import desk
from games.models import Match


@admin.register(User)
class UserAdmin(ReadOnly, admin.ModelAdmin[User]):
    list_display = ["__str__", "date_joined", "last_seen", "is_guest", "is_staff", "moderate"]
    list_filter = ["is_staff", "is_guest", "is_active", "date_joined"]
    search_fields = ["username", "username_key"]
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
            "date_joined",
            "last_seen",
            "muted_until",
            "suspended_until",
            "moderate",
        ]
        return [*about, "email"] if request.user.is_superuser else about

    def get_fields(self, request: HttpRequest, obj: User | None = None) -> list[Any]:
        return [*self.get_readonly_fields(request), "groups", "is_staff", "is_superuser"]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        # A group is of no use to someone who can't get into the admin.
        obj.is_staff |= bool(form.cleaned_data["groups"])
        obj.save(update_fields=["is_staff", "is_superuser"])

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
