"""How a match ended, in words."""

from games.models import Match, Seat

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
