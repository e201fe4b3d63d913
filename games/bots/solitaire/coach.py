"""Advice with reasons: what to play, and what a move would pass up."""

from games.bots.hint import Hint
from games.bots.solitaire.bits import CARD, bottom_card, top_card
from games.bots.solitaire.table import ACES, OPPONENT, OWN, Play, Table
from games.rules import Move, View
from games.rules.moves import DISCARD, DRAW


def hint(view: View) -> Hint | None:
    """A good move for the viewer; None unless it is their turn."""
    if not view.offers:
        return None
    table = Table.of(view)
    play = next(table.plays(), None)
    return Hint(table.move(play), _why_play(table, play) if play else _why_carry_on(table))


def missed_play(view: View, move: Move) -> Hint | None:
    """The play that the viewer would pass up by making this move, if it is a draw or a discard."""
    advice = hint(view) if move in (DRAW, DISCARD) else None
    return advice if advice and not advice.move.verb else None


def open_plays(view: View) -> list[Hint]:
    """Every sound play that the viewer has, the best first."""
    table = Table.of(view)
    return [Hint(table.move(play), _why_play(table, play)) for play in table.plays()]


def _why_play(table: Table, play: Play) -> str:
    source, target, cards = play
    card, where = bottom_card(cards).label, _where(table, target)
    if source == OWN:
        return f"Your {card} can go {where}, {_gain(table, target)}."
    if target == ACES:
        gain = "opens a space" if cards == table.field[source] else "uncovers the card below"
        return f"The {card} can go {where}, which {gain}."
    run = f"the {card}" if cards.bit_count() == 1 else f"the {card} and what is on it"
    if table.is_split(play):
        uncovered = top_card(table.field[source] ^ cards).label
        return f"Moving {run} over to {_top(table, target)} frees the {uncovered} for the aces."
    return f"Moving {run} over to {_top(table, target)} opens a space."


def _where(table: Table, target: int) -> str:
    if target == ACES:
        return "to the aces"
    if target == OPPONENT:
        return f"on your opponent's {CARD[table.discards[1][-1]].label}"
    return f"on {_top(table, target)}" if table.field[target] else "in the empty space"


def _top(table: Table, pile: int) -> str:
    return f"the {top_card(table.field[pile]).label}"


def _gain(table: Table, target: int) -> str:
    """What playing one's own card is good for."""
    if table.cards_left(0) == 1:
        return "which wins the game"
    return "which makes it their card" if target == OPPONENT else "leaving you one card fewer"


def _why_carry_on(table: Table) -> str:
    if table.hand:
        return f"Your {CARD[table.hand].label} doesn't fit anywhere, so discard it."
    if 0 in table.field:
        return "Turn a card, because any card can go in the empty space."
    return "There is nothing useful to play, so turn a card."
