"""Advice with reasons, which the player can check against the table."""

from games.bots.double_solitaire.bits import CARD, RANK_STEP, bottom_card, top_card
from games.bots.hint import Hint
from games.bots.klondike import orders
from games.bots.klondike_for_two.habits import careful, kept_back, plays, wastes_a_place
from games.bots.klondike_for_two.side import KINGS
from games.bots.klondike_for_two.table import FOUNDATION, OWN, Play, Table
from games.rules import Message, Move, View
from games.rules.moves import DISCARD, DRAW


def hint(view: View) -> Hint | None:
    """Suggests a good move, if it is the viewer's turn."""
    if not view.offers:
        return None
    table = Table.of(view)
    play = careful(table)
    move, why = table.move(play), _why_play(table, play) if play else _why_carry_on(table)
    return Hint(move, Message("{order} {reason}", order=explain_move(view, move), reason=why))


def worth_an_arrow(view: View) -> tuple[Move, ...]:
    """Leaves out the plays that the coach would keep back. With none left, the turn goes on."""
    if not view.due or view.due[0].verb:
        return view.due
    table = Table.of(view)
    if not (best := careful(table)):
        return view.offers[-1:]
    plays = {move: play for move in view.due if (play := table.play(move))}
    kept = kept_back(table)
    sound = (
        move
        for move, play in plays.items()
        if not (wastes_a_place(table, play) or (play[1] == FOUNDATION and play[2] & kept))
    )
    return tuple(sound) or (table.move(best),)


def explain_move(view: View, move: Move) -> str:
    """Words any legal move as an order."""
    if move == DISCARD:
        held = view.pile("h").cards[0]
        return Message("Discard the {card}.", card=held)
    if move.verb:
        return Message("Turn a card.") if move == DRAW else Message("Pass.")
    return orders.explain_move(view, move)


def _why_play(table: Table, play: Play) -> Message:
    source, target, cards = play
    if table.uncovers(play):
        return Message("That turns up a face-down card.")
    if target == FOUNDATION:
        return Message("That scores a point.")
    if source == OWN:
        if cards & table.due:
            return _why_keep(cards)
        if table.hand:
            return Message("That way your turn goes on.")
        return Message("That takes it out of your discards.")
    side = table.sides[0]
    if table.is_split(play):
        freed = top_card(side.piles[source] ^ cards)
        return Message("That frees the {card} for a foundation.", card=freed)
    king = top_card((side.covers | table.own_card()) & KINGS)
    return Message("That makes a space for the {king}.", king=king)


def _why_carry_on(table: Table) -> Message:
    if table.wins_by_stopping():
        return Message("You lead. End your turn without a play, and the match is yours.")
    if kept := kept_back(table) & table.due & (table.sides[0].tops | table.own_card()):
        return _why_keep(kept & -kept)
    for play in plays(table):
        if wastes_a_place(table, play):
            card = bottom_card(play[2])
            return Message("Leave the {card} where it is until a king needs its space.", card=card)
    if table.hand and not any(source == OWN for source, _, _ in plays(table)):
        return Message("It doesn't fit anywhere.")
    return Message("There is nothing useful to play.")


def _why_keep(card: int) -> Message:
    return Message(
        "While you lead, keep the {card} off the foundations: "
        "your opponent's {follower} can't go up without it.",
        card=CARD[card],
        follower=CARD[card << RANK_STEP],
    )
