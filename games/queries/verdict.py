"""What a finished table says under its headline."""

from django.contrib.humanize.templatetags.humanize import ordinal

from games.models import Match, Seat
from games.queries import events, history, players
from games.queries.results import why_void


def remarks(match: Match, seat: Seat | None) -> list[str]:
    said = why_void(match, seat), _place(match), _rating(seat) if seat and match.rated else ""
    return [sentence for sentence in said if sentence]


def rematch_label(match: Match, seat: Seat) -> str:
    offer, other = match.rematch, seat.opponent
    if not other or (other.user and not other.user.is_active):
        return ""
    if offer and offer.is_waiting:
        return "Accept the rematch" if offer.invited_id == seat.user_id else "Rematch offered"
    return "Go to the rematch" if offer and offer.is_playing else "Rematch"


def _place(match: Match) -> str:
    if not (match.event and (place := events.place_of(match))):
        return ""
    return f"{ordinal(place)} place." if match.event.closed else f"{ordinal(place)} place so far."


def _rating(seat: Seat) -> str:
    match, change = seat.match, players.rating_change(seat)
    if change and match.ending == Match.Ending.VOID:
        return "Your loss of rating stands, as nobody gains by their own decision."
    if change and change.is_latest:
        return f"Your rating is now {change.after} ({change.after - change.before:+})."
    if change:
        return f"This match took your rating from {change.before} to {change.after}."
    if match.ending == Match.Ending.VOID:
        return ""
    if all(history.has_moved(match, each.pk) for each in match.seating):
        return "No rating changed, as the site's owner both played in this match and ended it."
    return "No rating changed, as one of you had made no move."
