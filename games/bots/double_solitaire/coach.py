"""Advice with reasons: what to play, and what a move would pass up."""

from games.bots.double_solitaire.bits import CARD, bottom_card, top_card
from games.bots.double_solitaire.table import ACES, OPPONENT, OWN, Play, Table
from games.bots.hint import Hint
from games.rules import Card, Message, Move, View
from games.rules.messages import wording
from games.rules.moves import DISCARD, DRAW


def hint(view: View) -> Hint | None:
    """Suggests a good move, if it is the viewer's turn."""
    if not view.offers:
        return None
    table = Table.of(view)
    play = next(table.plays(), None)
    return Hint(table.move(play), _why_play(table, play) if play else _why_carry_on(table))


def missed_play(view: View, move: Move) -> Hint | None:
    """Finds the play that the viewer would pass up by this move, if it is a draw or a discard."""
    advice = hint(view) if move in (DRAW, DISCARD) else None
    return advice if advice and not advice.move.verb else None


def _why_play(table: Table, play: Play) -> Message:
    source, target, cards = play
    card = bottom_card(cards)
    if source == OWN:
        return _why_play_own(table, card, target)
    if target == ACES and cards == table.field[source]:
        return Message("The {card} can go to the aces, which opens a space.", card=card)
    if target == ACES:
        return Message("The {card} can go to the aces, which uncovers the card below.", card=card)
    facts, alone = {"card": card, "onto": top_card(table.field[target])}, cards.bit_count() == 1
    if not table.is_split(play):
        if alone:
            return Message("Moving the {card} over to the {onto} opens a space.", **facts)
        return Message(
            "Moving the {card} and what is on it over to the {onto} opens a space.", **facts
        )
    facts["under"] = top_card(table.field[source] ^ cards)
    if alone:
        return Message(
            "Moving the {card} over to the {onto} frees the {under} for the aces.", **facts
        )
    return Message(
        "Moving the {card} and what is on it over to the {onto} frees the {under} for the aces.",
        **facts,
    )


def _why_play_own(table: Table, card: Card, target: int) -> Message:
    facts = {"card": card}
    if target == ACES:
        wins = wording("Your {card} can go to the aces, which wins the game.")
        helps = wording("Your {card} can go to the aces, leaving you one card fewer.")
    elif target == OPPONENT:
        facts["onto"] = CARD[table.discards[1][-1]]
        wins = wording("Your {card} can go on your opponent's {onto}, which wins the game.")
        helps = wording("Your {card} can go on your opponent's {onto}, which makes it their card.")
    elif table.field[target]:
        facts["onto"] = top_card(table.field[target])
        wins = wording("Your {card} can go on the {onto}, which wins the game.")
        helps = wording("Your {card} can go on the {onto}, leaving you one card fewer.")
    else:
        wins = wording("Your {card} can go in the empty space, which wins the game.")
        helps = wording("Your {card} can go in the empty space, leaving you one card fewer.")
    return Message(wins if table.cards_left(0) == 1 else helps, **facts)


def _why_carry_on(table: Table) -> Message:
    if table.hand:
        return Message("Your {card} doesn't fit anywhere, so discard it.", card=CARD[table.hand])
    if 0 in table.field:
        return Message("Turn a card, because any card can go in the empty space.")
    return Message("There is nothing useful to play, so turn a card.")
