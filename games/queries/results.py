"""How a match ended, or would."""

from games.models import Match, Seat, Unreplayable
from games.rules import Move, about

Ending = Match.Ending

_WITHOUT_A_WINNER: dict[str, str] = {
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
    Match.Void.CALLED_OFF: "Its season was called off.",
    Match.Void.REPAIRED: "Its result had been stored wrongly, and could not be worked out.",
}
_HOW_LOST: dict[str, tuple[str, str]] = {  # to the loser, and to anybody else
    Ending.RESIGNED: ("You resigned.", "{player} resigned."),
    Ending.TIMEOUT: ("You ran out of time.", "{player} ran out of time."),
    Ending.FORFEIT: ("You forfeited.", "{player} forfeited."),
    Ending.DECIDED: ("A moderator ended the match.",) * 2,
}


def is_viewer(seat: Seat, viewer: Seat | None) -> bool:
    """Whether to call this player "you". On one device, both go by their names."""
    return seat == viewer and seat.match.kind != Match.Kind.DEVICE


def name_for(seat: Seat, viewer: Seat | None) -> str:
    return "You" if is_viewer(seat, viewer) else seat.name


def result_in_words(match: Match, viewer: Seat | None) -> str:
    own = match.nearest_rules.about.endings.get(match.ending, about.Ending())
    if match.winner is None:
        plain = "This game is lost." if match.is_solo else "A draw."
        return own.unwon or _WITHOUT_A_WINNER.get(match.ending, plain if match.is_over else "")
    winner, how = match.seating[match.winner], own.won
    if (loser := winner.opponent) and match.ending in _HOW_LOST:
        to_them, to_others = _HOW_LOST[match.ending]
        how = to_them if is_viewer(loser, viewer) else to_others.format(player=loser.name)
    return f"{_who_won(winner, viewer)} {how}".strip()


def _who_won(winner: Seat, viewer: Seat | None) -> str:
    if is_viewer(winner, viewer):
        return "You won!"
    return f"{winner.name} won!" if winner == viewer else f"{winner.name} won."


def why_void(match: Match, viewer: Seat | None) -> str:
    """A moderator's reason is for the players alone."""
    if match.void_reason and viewer:
        return f"A moderator decided that, and gave this reason: {match.void_reason}"
    if match.void_because not in _WHY_VOID:
        return ""
    if match.void_because == Match.Void.NO_SHOW and match.seat_to_move == viewer:
        return "Time ran out before you had made a move."
    return _WHY_VOID[match.void_because].format(late=match.seat_to_move.name)


def about_the_season(match: Match, viewer: Seat | None) -> str:
    """What a forfeit or a void means for it."""
    if match.season_id and match.void_because == Match.Void.MODERATOR:
        return "It is dealt again, if both can still play."
    if match.ending == Ending.FORFEIT and viewer and viewer.result == Seat.Result.LOST:
        return "Whoever makes no move in two matches running forfeits the rest of a season."
    return ""


def result_in_full(match: Match, viewer: Seat | None) -> str:
    said = (tell(match, viewer) for tell in (result_in_words, about_the_season, why_void))
    return " ".join(filter(None, said))


def certain_win(match: Match) -> list[Move]:
    """The moves that Finish would make."""
    try:
        moves = match.rules.finish(match.position)
    except Unreplayable:
        return []
    return moves if match.has_room(len(moves)) else []
