"""How a match ended, or would."""

from games.models import Match, Seat, Unreplayable
from games.rules import Message, Move, about
from games.rules.messages import YOU, wording
from games.words import in_turn

Ending = Match.Ending

_WITHOUT_A_WINNER: dict[str, str] = {
    Ending.DEAD_END: Message("Lost at a dead end."),
    Ending.ABANDONED: Message("This game was given up."),
    Ending.CLOSED: Message("Time ran out for this deal."),
    Ending.DECIDED: Message("A moderator ended this game."),
    Ending.VOID: Message("This match is void: it counts for nobody."),
    Ending.WITHDRAWN: Message("This invitation was cancelled."),
    Ending.DECLINED: Message("This challenge was declined."),
    Ending.EXPIRED: Message("This invitation expired."),
}
_WHY_VOID: dict[str, str] = {
    Match.Void.UNPLAYED: wording("No move was made."),
    Match.Void.NO_SHOW: wording("Time ran out before {player} had made a move."),
    Match.Void.ONE_PLAYER: wording("Both seats turned out to be one player's."),
    Match.Void.SECOND_TRY: wording(
        "There is one attempt each at this deal, and this was a second."
    ),
    Match.Void.SHUT_OUT: wording("Guests can no longer play here, so it could not be finished."),
    Match.Void.MODERATOR: wording("A moderator decided that."),
    Match.Void.CALLED_OFF: wording("Its season was called off."),
    Match.Void.REPAIRED: wording(
        "Its result had been stored wrongly, and could not be worked out."
    ),
}
_HOW_LOST: dict[str, tuple[str, str]] = {  # to the loser, and to anybody else
    Ending.RESIGNED: (wording("You resigned."), wording("{player} resigned.")),
    Ending.TIMEOUT: (wording("You ran out of time."), wording("{player} ran out of time.")),
    Ending.FORFEIT: (wording("You forfeited."), wording("{player} forfeited.")),
    Ending.TOO_LONG: (
        wording("The match ran to its limit of moves, and you made more of them."),
        wording("The match ran to its limit of moves, and {player} made more of them."),
    ),
    Ending.DECIDED: (wording("A moderator ended the match."),) * 2,
}


def is_viewer(seat: Seat, viewer: Seat | None) -> bool:
    """Whether to call this player "you". On one device, both go by their names."""
    return seat == viewer and seat.match.kind != Match.Kind.DEVICE


def name_for(seat: Seat, viewer: Seat | None) -> str:
    return YOU if is_viewer(seat, viewer) else seat.name


def result_in_words(match: Match, viewer: Seat | None) -> str:
    own = match.nearest_rules.about.endings.get(match.ending, about.Ending())
    if match.is_solo and match.ending == Ending.VOID:
        return Message("This game is void, and does not count.")
    if match.winner is None:
        plain = Message("This game is lost.") if match.is_solo else Message("A draw.")
        return own.unwon or _WITHOUT_A_WINNER.get(match.ending, plain if match.is_over else "")
    winner, how = match.seating[match.winner], own.won
    if (loser := winner.opponent) and match.ending in _HOW_LOST:
        to_them, to_others = _HOW_LOST[match.ending]
        how = Message(to_them if is_viewer(loser, viewer) else to_others, player=loser.name)
    return in_turn(_who_won(winner, viewer), how)


def _who_won(winner: Seat, viewer: Seat | None) -> str:
    if is_viewer(winner, viewer):
        return Message("You won!")
    if winner == viewer:
        return Message("{player} won!", player=winner.name)
    return Message("{player} won.", player=winner.name)


def why_void(match: Match, viewer: Seat | None) -> str:
    """A moderator's reason is for the players alone."""
    if match.void_reason and viewer:
        return Message(
            "A moderator decided that, and gave this reason: {reason}", reason=match.void_reason
        )
    if match.void_because not in _WHY_VOID:
        return ""
    if match.void_because == Match.Void.NO_SHOW and match.seat_to_move == viewer:
        return Message("Time ran out before you had made a move.")
    return Message(_WHY_VOID[match.void_because], player=match.seat_to_move.name)


def about_the_season(match: Match, viewer: Seat | None) -> str:
    """What a forfeit or a void means for it."""
    if match.season_id and match.void_because == Match.Void.MODERATOR:
        return Message("It is dealt again, if both can still play.")
    if match.ending == Ending.FORFEIT and viewer and viewer.result == Seat.Result.LOST:
        return Message(
            "Whoever makes no move in two matches running forfeits the rest of a season."
        )
    return ""


def result_in_full(match: Match, viewer: Seat | None) -> str:
    said = (tell(match, viewer) for tell in (result_in_words, about_the_season, why_void))
    return in_turn(*said)


def certain_win(match: Match) -> list[Move]:
    """The moves that Finish would make."""
    try:
        moves = match.rules.finish(match.position)
    except Unreplayable:
        return []
    return moves if match.has_room(len(moves)) else []
