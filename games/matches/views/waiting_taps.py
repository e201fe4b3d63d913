"""Taps that a player made while an earlier move was on its way. They come with the next move.

Each is `PILE,CARD,COUNT,MOVE`: the top `COUNT` cards of a pile, with `CARD` lowest. With no card it
is a tap on the pile itself, with no pile it is a button, and with no move it does what a tap would.
"""

from games.matches.screens.felt import Felt, Spot, felt_for
from games.models import Match, Seat
from games.rules.moves import REDO, UNDO

MOST = 30


def move_meant_by(tap: str, seat: Seat) -> str:
    """Gives nothing unless the table now plainly offers it. The page then decides for itself."""
    key, card, count, move, *_ = *tap.split(","), "", "", ""
    felt = felt_for(seat.match, seat, seat.match.position, in_play=True)
    if not (spot := felt.spots.get(key)):
        return move if not key and move in _buttons(seat.match, felt) else ""
    if not card:
        return "" if spot.tap_is_barred else str(spot.pile.tap)
    return _play_from(spot, card, count, move)


def _buttons(match: Match, felt: Felt) -> set[str]:
    steps = {UNDO: match.step > match.undo_to, REDO: match.step < match.redo_to}
    return {move.verb for move in felt.view.offers} | {name for name, can in steps.items() if can}


def _play_from(spot: Spot, card: str, count: str, move: str) -> str:
    for depth, grip in enumerate(reversed(spot.grips), start=1):
        if (str(spot.pile.cards[-depth]), str(depth)) == (card, count):
            offered = dict(zip(grip.to.split(), grip.moves.split(), strict=True))
            return (move if move in offered.values() else "") if move else offered.get(grip.tap, "")
    return ""
