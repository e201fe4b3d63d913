from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.utils.translation import gettext_lazy as _

from common.admin import ReadOnly
from games.models import AuditEntry, Report
from games.moderation.admin.desk import desk
from games.moderation.queries import conflicts_of_interest
from games.moderation.queries.cases import details_of


@admin.register(Report)
class ReportAdmin(ReadOnly, admin.ModelAdmin[Report]):
    list_display = ["__str__", "reason", "player", "reporter", "created_at", "closed_at"]
    list_filter = [("closed_at", admin.EmptyFieldListFilter), "reason"]
    list_select_related = ["player", "reporter"]
    search_fields = ["player__username", "reporter__username"]
    show_full_result_count = False

    def get_queryset(self, request: Any) -> QuerySet[Report]:
        return conflicts_of_interest.reports_for(request.user)

    def change_view(self, request: Any, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if not (report := self.get_object(request, object_id)):
            raise Http404
        return desk(request, report.player, report.match, report, report.club)


@admin.register(AuditEntry)
class AuditEntryAdmin(ReadOnly, admin.ModelAdmin[AuditEntry]):
    list_display = ["at", "moderator", "action", "player", "reason", "details"]
    fields = ["at", "moderator", "action", "player", "reason", "details", "match", "club", "report"]
    list_filter = ["action", "at"]
    list_select_related = ["moderator", "player", "renaming"]
    search_fields = ["player__username", "moderator__username"]
    show_full_result_count = False

    def get_queryset(self, request: Any) -> QuerySet[AuditEntry]:
        return conflicts_of_interest.log_for(request.user)

    @admin.display(description=_("details"))
    def details(self, entry: AuditEntry) -> str:
        return details_of(entry)
