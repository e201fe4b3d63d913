"""How a match ended, or would."""

from games.models import Match, Seat, Unreplayable
from games.rules import Move

Ending = Match.Ending

_WITHOUT_A_WINNER: dict[str, str] = {
    Ending.BLOCKED: "A draw: the match was blocked with the same number of cards each.",
    Ending.DEAD_END: "Lost at a dead end.",
    Ending.ABANDONED: "This game was given up.",
    Ending.CLOSED: "Time ran out for this deal.",
    Ending.DECIDED: "A moderator ended this game.",
    Ending.VOID: "This match is void: it counts for nobody.",
    Ending.WITHDRAWN: "This invitation was cancelled.",
    Ending.DECLINED: "This challenge was declined.",
    Ending.EXPIRED: "This invitation expired.",
}
_WHY_VOID: dict[str, str] = {
    Match.Void.UNPLAYED: "No move was made.",
    Match.Void.NO_SHOW: "Time ran out before {late} had made a move.",
    Match.Void.ONE_PLAYER: "Both seats turned out to be one player's.",
    Match.Void.SECOND_TRY: "There is one attempt each at this deal, and this was a second.",
    Match.Void.SHUT_OUT: "Guests can no longer play here, so it could not be finished.",
    Match.Void.MODERATOR: "A moderator decided that.",
    Match.Void.REPAIRED: "Its result had been stored wrongly, and could not be worked out.",
}
_HOW: dict[str, str] = {
    Ending.OUT: "",
    Ending.BLOCKED: " The match was blocked, and fewer cards wins.",
    Ending.RESIGNED: " {loser} resigned.",
    Ending.TIMEOUT: " {loser} ran out of time.",
    Ending.DECIDED: " A moderator ended the match.",
}


def name_for(seat: Seat, viewer: Seat | None) -> str:
    return "You" if seat == viewer and seat.match.kind != Match.Kind.DEVICE else seat.name


def result_in_words(match: Match, viewer: Seat | None) -> str:
    if match.winner is None:
        return _WITHOUT_A_WINNER.get(match.ending, "")
    winner = match.seating[match.winner]
    loser = name_for(winner.opponent, viewer) if winner.opponent else ""
    mark = "!" if winner == viewer else "."
    return f"{name_for(winner, viewer)} won{mark}" + _HOW[match.ending].format(loser=loser)


def why_void(match: Match, viewer: Seat | None) -> str:
    """A moderator's reason is for the players alone."""
    if match.void_reason and viewer:
        return f"A moderator decided that, and gave this reason: {match.void_reason}"
    if match.void_because not in _WHY_VOID:
        return ""
    if match.void_because == Match.Void.NO_SHOW and match.seat_to_move == viewer:
        return "Time ran out before you had made a move."
    return _WHY_VOID[match.void_because].format(late=match.seat_to_move.name)


def result_in_full(match: Match, viewer: Seat | None) -> str:
    return f"{result_in_words(match, viewer)} {why_void(match, viewer)}".strip()


def certain_win(match: Match) -> list[Move]:
    """The moves that Finish would make."""
    try:
        moves = match.rules.finish(match.position)
    except Unreplayable:
        return []
    return moves if match.has_room(len(moves)) else []
