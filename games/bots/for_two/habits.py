"""The plays that get somewhere, best first by rule of thumb.

The one kind of split among them uncovers a card for the foundations, and does not cover another
such card, so no sequence of these plays goes round in circles.
"""

from collections.abc import Iterator

from games.bots.for_two.side import KINGS, Side, builders
from games.bots.for_two.table import FOUNDATION, OWN, Play, Table
from games.bots.solitaire.bits import each_card
from games.rules.for_two_state import MAX_SPLITS


def plays(table: Table) -> Iterator[Play]:
    side, own, due = table.sides[table.turn], table.own_card(), table.due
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


def _places(side: Side, card: int, tops: int) -> list[int]:
    if card & KINGS:
        return [side.piles.index(0)]
    return [side.place_of(top) for top in each_card(tops) if builders(top) & card]
