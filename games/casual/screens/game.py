"""What a casual game's page needs in order to play it. Unlike a board, it holds every card."""

from typing import Any

from games.casual.actions.saving import MOST_AT_ONCE
from games.casual.queries import line_with_redos
from games.matches.queries import history
from games.matches.screens.markup import address
from games.models import Match


def game_for(match: Match) -> dict[str, Any]:
    """Browsers store this beside their unsaved moves, so later releases must still read it."""
    assert match.is_casual
    return {
        "id": match.pk,
        "start": match.rules.dump(history.dealt(match)),
        "line": line_with_redos(match),
        "step": match.step,
        "undoTo": match.undo_to,
        "ply": match.ply,
        "lastPly": match.rules.max_entries if match.is_playing else match.ply,
        "mostAtOnce": MOST_AT_ONCE,
        "urls": {name: address(match, name) for name in ("table", "game", "save", "branch")},
    }
