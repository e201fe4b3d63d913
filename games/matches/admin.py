from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from common.admin import ReadOnly
from games.matches.actions import help_marks
from games.matches.queries import access
from games.matches.queries.log import words_for
from games.matches.queries.matches import seating
from games.models import Match, Seat
from games.rules import Message
from games.words import all_of, marked, say

ENTRIES_A_PAGE = 100


@admin.register(Match)
class MatchAdmin(ReadOnly, admin.ModelAdmin[Match]):
    list_display = ["id", "game", "players", "kind", "status", "how_ended", "ply", "created_at"]
    list_filter = ["game", "status", "kind", "rated", "public", "created_at"]
    search_fields = ["id"]
    search_help_text = _("A match's id or a player's whole name.")
    ordering = ["-created_at"]
    show_full_result_count = False
    change_form_template = "matches/admin/match.html"
    # The deck, salt, deal number, state and invitation token are never shown.
    fields = [
        *("id", "game", "players", "kind", "status", "how_ended", "ply", "created_at"),
        *("options", "public", "rated", "days_a_turn", "deadline", "winner", "ended_at"),
        *("season", "fingerprint", "replay", "moderate"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).prefetch_related(seating())

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        if term := search_term.strip().replace("\0", ""):
            seats = Seat.objects.filter(user__in=User.objects.named(term))
            queryset = queryset.filter(pk=term.lower()) | queryset.filter(
                pk__in=seats.values("match")
            )
        return queryset, False

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        names = [seat.name for seat in match.seating]
        if len(names) != 2:
            return all_of(names)
        return say(Message("{one} v {other}", one=names[0], other=names[1]))

    @admin.display(description=pgettext_lazy("how a match ended", "ending"), ordering="ending")
    def how_ended(self, match: Match) -> str:
        """The field would show nothing for an ending of a game's own."""
        return match.get_ending_display()

    @admin.display(description=pgettext_lazy("noun", "replay"))
    def replay(self, match: Match) -> str:
        address = reverse("replay", args=[match.pk])
        return format_html('<a href="{}">{}</a>', address, _("Replay this match"))

    @admin.display(description=pgettext_lazy("verb", "moderate"))
    def moderate(self, match: Match) -> str:
        players = dict.fromkeys(seat.user for seat in match.seating if seat.user)
        return format_html_join(" · ", "{}", ((moderate_link(each, match),) for each in players))

    def render_change_form(
        self, request: Any, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        match = kwargs["obj"]
        if not access.is_in_open_event(match):
            if match.is_solo and not access.seat_of(match, request.user):
                help_marks.note_shown([match.pk], request.user)
            moves = match.moves.select_related("seat__user").defer("snapshot")
            page = Paginator(moves, ENTRIES_A_PAGE).get_page(request.GET.get("page"))
            pages = page.paginator.get_elided_page_range(page.number)
            rules = match.nearest_rules
            entries = [(move, words_for(rules, move.text, move.deed, move.words)) for move in page]
            context |= {"page": page, "pages": pages, "entries": entries}
        return super().render_change_form(request, context, *args, **kwargs)


def moderate_link(player: User, match: Match | None = None) -> str:
    address = reverse("admin:moderate", args=[player.pk]) + (f"?match={match.pk}" if match else "")
    label = marked(Message("Act on {player}", player=player), player="bdi")
    return format_html('<a href="{}">{}</a>', address, label)
