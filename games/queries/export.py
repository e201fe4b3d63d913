"""Everything that the site holds about someone, short of cards that they may not yet see."""

from typing import Any

from accounts import closing
from accounts.models import User
from games.models import Match, Message, Rating
from games.queries import access, inbox
from games.queries.matches import seating
from games.queries.moderation import sanctions
from games.queries.records import record_of


def export_of(user: User) -> dict[str, Any]:
    matches = Match.objects.filter(seats__user=user).distinct().order_by("created_at")
    matches = matches.select_related("event").prefetch_related(seating())
    said = Message.objects.filter(seat__user=user).order_by("pk")
    return closing.personal_data(user) | {
        "rating": Rating.objects.filter(user=user).values("mu", "sigma", "matches").first(),
        "matches": [_match(match) for match in matches],
        "chat": list(said.values("match", "text", "sent_at", "hidden")),
        "inbox": [inbox.line_for(notice).text for notice in inbox.listed(user)],
        "holidays": list(user.holidays.values("starts_at", "ends_at")),
        "reports": list(user.reports.values("reason", "details", "created_at", "closed_at")),
        "sanctions": list(
            sanctions(user).exclude(action="dismiss").values("action", "reason", "until", "at")
        ),
    }


def _match(match: Match) -> dict[str, Any]:
    about = {"id": match.pk, "game": match.game, "status": match.status, "dealt": match.created_at}
    if access.deal_is_revealed(match):
        return about | {"record": record_of(match)}
    if access.is_in_open_event(match):
        return about
    return about | {
        "options": match.options,
        "players": [seat.name for seat in match.seating],
        "moves": list(match.moves.values_list("text", flat=True)),
    }
