from typing import Any

from games.models import Match
from games.rules.records import FORMAT


def record_of(match: Match, entries: list[str] | None = None) -> dict[str, Any]:
    """The match as docs/records.md describes it. Check `access.deal_is_revealed` first."""
    if entries is None:
        entries = list(match.moves.values_list("text", flat=True))
    return {
        "format": FORMAT,
        "game": match.game,
        "rules_version": match.rules_version,
        "options": match.options,
        "players": [seat.name for seat in match.seating],
        "deal": match.deal_number,
        "deck": match.deck.split(),
        "salt": match.salt,
        "fingerprint": match.fingerprint,
        "moves": entries,
        "result": {"winner": match.winner, "reason": match.ending},
    }
