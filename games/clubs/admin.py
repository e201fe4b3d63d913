from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import floatformat
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from common.admin import ReadOnly
from games.clubs.queries import clubs, seasons
from games.clubs.queries.season_tables import table_of
from games.models import Club, Season


@admin.register(Club)
class ClubAdmin(ReadOnly, admin.ModelAdmin[Club]):
    list_display = ["__str__", "organiser", "size", "created_at"]
    list_filter = ["name_is_fixed", "created_at"]
    list_select_related = ["organiser"]
    search_fields = ["=id", "name", "members__user__username", "members__user__username_key"]
    search_help_text = _("A club's name or id, or a member's name.")
    ordering = ["-created_at"]
    show_full_result_count = False
    view_on_site = False
    # The token is left out, as anyone could join by it.
    fields = ["id", "name", "named_by", "organiser", "created_at", "who", "played", "moderate"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return super().get_queryset(request).annotate(size=Count("members", distinct=True))

    @admin.display(description=_("members"), ordering="size")
    def size(self, club: Any) -> int:
        return int(club.size)

    @admin.display(description=_("members"))
    def who(self, club: Club) -> str:
        members = clubs.members_of(club)
        return _links(", ", [("accounts_user", each.user_id, each.user) for each in members])

    @admin.display(description=_("seasons"))
    def played(self, club: Club) -> str:
        held = seasons.seasons_of(club)
        return _links(", ", [("games_season", each.pk, each.number) for each in held])

    @admin.display(description=pgettext_lazy("verb", "moderate"))
    def moderate(self, club: Club) -> str:
        address = reverse("moderate_club", args=[club.pk])
        return format_html('<a href="{}">{}</a>', address, _("Act on its name"))


@admin.register(Season)
class SeasonAdmin(ReadOnly, admin.ModelAdmin[Season]):
    list_display = ["__str__", "game", "began_at", "ended_at", "called_off"]
    list_filter = ["game", ("ended_at", admin.EmptyFieldListFilter), "began_at"]
    list_select_related = ["club"]
    search_fields = ["=id", "club__name", "players__user__username", "players__user__username_key"]
    search_help_text = _("A season's id, its club's name, or a player's name.")
    ordering = ["-began_at"]
    show_full_result_count = False
    view_on_site = False
    fields = [
        *("id", "club", "number", "game", "options", "days_a_turn", "times_round", "rounds"),
        *("began_at", "ended_at", "called_off", "cut_short", "table", "dealt"),
    ]

    @admin.display(description=pgettext_lazy("of a season", "table"))
    def table(self, season: Season) -> str:
        table = table_of(season)
        placed = ((row.place, table.players[row.player], row.points) for row in table.standings)
        out = (("–", table.players[user], 0) for user in sorted(table.out))
        lines = (
            (place, each, floatformat(points), each.get_out_display())
            for place, each, points in (*placed, *out)
        )
        return format_html_join("", "{}. <bdi>{}</bdi>: {} <em>{}</em><br>", lines)

    @admin.display(description=_("matches"))
    def dealt(self, season: Season) -> str:
        fixtures = season.fixtures.exclude(match=None).select_related("first", "second")
        return _links(" · ", [("games_match", each.match_id, each) for each in fixtures])


def _links(between: str, rows: list[tuple[str, object, object]]) -> str:
    """Each row names a model as the admin's routes do, and then has a key and a label."""
    links = ((reverse(f"admin:{model}_change", args=[pk]), label) for model, pk, label in rows)
    return format_html_join(between, '<a href="{}"><bdi>{}</bdi></a>', links)
