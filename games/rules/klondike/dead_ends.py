"""Whether a position with no more of the stock to see can still make progress.

Shuffling runs to and fro makes thousands of positions that are all the same. Cards of one rank
and colour take the same cards, so if any of them is uncovered, one move uncovers whichever is
wanted. Where runs lie therefore doesn't matter: a position is just the foundations and the
cards that head the piles, and only those are searched.
"""

from collections import Counter, deque
from collections.abc import Iterator
from typing import NamedTuple

from games.rules.cards import KING, Card, Cards
from games.rules.view import View

# Past this many positions the game is given the benefit of the doubt.
MAX_POSITIONS = 1000


class _Position(NamedTuple):
    tops: Cards  # of the foundations, sorted; rank 0 is an empty one
    heads: Cards  # the bottom cards of the piles with nothing face down, sorted
    built: Cards  # the cards that lie on a face-up card, sorted


def is_dead_end(view: View, *, takeback: bool, waste: Cards, limit: int = MAX_POSITIONS) -> bool:
    """It must be proved that no card can be turned up, founded or taken off the waste.

    `waste` is the cards that can be brought to its top.
    """
    piles = [pile for pile in view.tableau if pile.cards]
    covering = tuple(pile.cards[0] for pile in piles if pile.hidden)
    start = _Position(
        tops=tuple(sorted(Card(len(pile.cards), pile.suit) for pile in view.foundations)),
        heads=tuple(sorted(pile.cards[0] for pile in piles if not pile.hidden)),
        built=tuple(sorted(card for pile in piles for card in pile.cards[1:])),
    )
    # Taking a card back is only of use if something not yet founded could be built on it.
    useful = min(top.rank for top in start.tops) + 2 if takeback else KING + 1
    seen, queue = {start}, deque([start])
    while queue:
        table = _Table(queue.popleft(), covering, len(view.tableau))
        if (
            _founded(table.position) > _founded(start)
            or any(table.has_place_for(card) or table.can_found(card) for card in covering)
            or any(table.has_place_for(card) or table.is_next(card) for card in waste)
        ):
            return False
        fresh = [position for position in table.next_positions(useful) if position not in seen]
        seen.update(fresh)
        queue.extend(dict.fromkeys(fresh))
        if len(seen) > limit:
            return False
    return True


class _Table:
    def __init__(self, position: _Position, covering: Cards, width: int) -> None:
        self.position = position
        self.has_space = len(covering) + len(position.heads) < width
        # How many cards of each rank and colour have nothing on them.
        self.uncovered = Counter(
            (c.rank, c.red) for c in covering + position.heads + position.built
        )
        self.uncovered.subtract((c.rank + 1, not c.red) for c in position.built)

    def has_place_for(self, card: Card) -> bool:
        if card.rank == KING:
            return self.has_space
        return self.uncovered[card.rank + 1, not card.red] > 0

    def is_next(self, card: Card) -> bool:
        return _below(card) in self.position.tops

    def can_found(self, card: Card) -> bool:
        return self.uncovered[card.rank, card.red] > 0 and self.is_next(card)

    def next_positions(self, lowest_takeback: int) -> Iterator[_Position]:
        tops, heads, built = self.position
        for card in heads:
            if self.can_found(card):
                yield _Position(_swap(tops, _below(card), card), _swap(heads, card, None), built)
            if card.rank != KING and self.has_place_for(card):
                yield _Position(tops, _swap(heads, card, None), _swap(built, None, card))
        for card in filter(self.can_found, built):
            yield _Position(_swap(tops, _below(card), card), heads, _swap(built, card, None))
        for card in tops:
            if card.rank >= lowest_takeback and self.has_place_for(card):
                lowered = _swap(tops, card, _below(card))
                if card.rank == KING:
                    yield _Position(lowered, _swap(heads, None, card), built)
                else:
                    yield _Position(lowered, heads, _swap(built, None, card))


def _below(card: Card) -> Card:
    return Card(card.rank - 1, card.suit)


def _founded(position: _Position) -> int:
    return sum(top.rank for top in position.tops)


def _swap(cards: Cards, old: Card | None, new: Card | None) -> Cards:
    changed = [*cards, new] if new else list(cards)
    if old:
        changed.remove(old)
    return tuple(sorted(changed))
