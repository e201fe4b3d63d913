"""The plays that get somewhere, and the one that a careful player picks.

The one kind of split among them uncovers a card for the foundations, and does not cover another
such card, so no sequence of these plays goes round in circles.
"""

from collections.abc import Iterator

from games.bots.double_solitaire.bits import RANK_STEP, each_card
from games.bots.klondike_for_two.side import KINGS, Side, builders
from games.bots.klondike_for_two.table import FOUNDATION, OWN, Play, Table
from games.rules.klondike_for_two.state import ALL_CARDS, MAX_SPLITS


def plays(table: Table, kept: int = 0) -> Iterator[Play]:
    """Leaves out any play that founds a card which is being `kept` back."""
    side, own, due = table.sides[table.turn], table.own_card(), table.due & ~kept
    if own & due:
        yield OWN, FOUNDATION, own
    for card in each_card(side.tops & due):
        yield side.place_of(card), FOUNDATION, card
    wanted = builders(side.tops) | (KINGS if 0 in side.piles else 0)
    for card in each_card(wanted & (side.covers | side.bottoms & ~KINGS)):
        source = side.place_of(card)
        for target in _places(side, card, side.tops):
            yield source, target, side.piles[source]
    if table.splits < MAX_SPLITS:
        for card in each_card(side.face_up & due & ~side.tops):
            source = side.place_of(card)
            run = side.piles[source] & card - 1
            for target in _places(side, run & builders(card), side.tops & ~due):
                yield source, target, run
    if own & wanted:
        for target in _places(side, own, side.tops):
            yield OWN, target, own


def may_have_a_play(table: Table) -> bool:
    side, own = table.sides[table.turn], table.own_card()
    wanted = builders(side.tops) | (KINGS if 0 in side.piles else 0)
    movable = own | side.covers | side.bottoms & ~KINGS
    on_due_cards = builders(side.face_up & table.due)
    return bool((own | side.tops) & table.due or (movable | on_due_cards) & wanted)


def careful(table: Table) -> Play | None:
    """Digs at the deepest pile first, makes no idle space and, in the lead, starves the other."""
    if table.wins_by_stopping():
        return None
    sound = (play for play in plays(table, kept_back(table)) if not wastes_a_place(table, play))
    return max(sound, key=lambda play: (table.uncovers(play) or 0, play[0] == OWN), default=None)


def kept_back(table: Table) -> int:
    """Finds the leader's cards without which the opponent's next of that suit can't be founded."""
    mine, theirs = table.sides[table.turn].founded, table.sides[1 - table.turn].founded
    if not theirs.bit_count() < mine.bit_count() < ALL_CARDS - 1:
        return 0
    return theirs & ~mine & (mine & ~theirs) >> RANK_STEP


def wastes_a_place(table: Table, play: Play) -> bool:
    """Joining two piles covers a card to build on, which is worth it only to house a king."""
    if play[1] == FOUNDATION or table.uncovers(play) != 0:
        return False
    side = table.sides[table.turn]
    return 0 in side.piles or not (side.covers | table.own_card()) & KINGS


def _places(side: Side, card: int, tops: int) -> list[int]:
    if card & KINGS:
        return [side.piles.index(0)]
    bearers = builders(card << 2 * RANK_STEP) & tops
    return [side.place_of(top) for top in each_card(bearers)]
