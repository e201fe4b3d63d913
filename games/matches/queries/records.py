from typing import Any

from django.conf import settings
from django.utils import translation

from games.models import Match
from games.rules.records import FORMAT


def record_of(match: Match, entries: list[str] | None = None) -> dict[str, Any]:
    """Writes the match as docs/records.md describes it. Check `access.deal_is_revealed` first."""
    if entries is None:
        entries = list(match.moves.values_list("text", flat=True))
    with translation.override(settings.LANGUAGE_CODE):  # some names have words in them
        players = [str(seat.name) for seat in match.seating]
    return {
        "format": FORMAT,
        "game": match.game,
        "rules_version": match.rules_version,
        "options": match.options,
        "players": players,
        "deal": match.deal_number,
        "deck": match.deck.split(),
        "salt": match.salt,
        "fingerprint": match.fingerprint,
        "moves": entries,
        "result": {"winner": match.winner, "reason": match.ending, **_places(match)},
        **({"helped": match.helped} if match.is_solo else {}),
    }


def _places(match: Match) -> dict[str, Any]:
    if match.takes_turns:
        return {}
    return {"places": [seat.place for seat in match.seating], "resigned": match.leavers}
