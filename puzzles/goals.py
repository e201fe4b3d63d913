"""What a puzzle asks for, and every way of getting it without touching the stock."""

from collections import defaultdict
from collections.abc import Callable
from hashlib import blake2b
from typing import Any, NamedTuple

from games.rules import Move, Rules, View
from games.rules.cards import write_cards

MOST_POSITIONS = 120  # A position that leads to more makes no puzzle.

# Each counts something that a goal wants more of.
MEASURES: dict[str, Callable[[View], int]] = {
    "out": lambda view: -(view.pile("s").size + _own_cards(view)),
    "turn_up": lambda view: -sum(pile.hidden for pile in view.tableau),
    "space": lambda view: sum(not pile.size for pile in view.tableau),
    "play": lambda view: -_own_cards(view),
    "found": lambda view: sum(pile.size for pile in view.foundations),
}


class Goal(NamedTuple):
    kind: str  # one of the MEASURES
    amount: int

    def is_reached(self, start: View, now: View) -> bool:
        return MEASURES[self.kind](now) - MEASURES[self.kind](start) >= self.amount


class Reach(NamedTuple):
    """All that plays alone lead to. A play that shows an unseen card leads no further."""

    views: dict[str, View]  # by key, the start first
    moves: dict[str, list[tuple[Move, str]]]  # from each position, with where they lead

    @property
    def start(self) -> View:
        return next(iter(self.views.values()))

    def ways_to(self, goal: Goal) -> dict[str, tuple[Move, str]]:
        """Gives the first move of a shortest way, for each position from which there is one."""
        sources = defaultdict(list)
        for key, onward in self.moves.items():
            for move, reached in onward:
                sources[reached].append((move, key))
        queue = [key for key, view in self.views.items() if goal.is_reached(self.start, view)]
        ways, met = {}, set(queue)
        for reached in queue:
            for move, key in sources[reached]:
                if key not in met:
                    met.add(key)
                    ways[key] = move, reached
                    queue.append(key)
        return ways


def reach(rules: Rules[Any], state: Any) -> Reach | None:
    seat = rules.turn(state)
    start = rules.view(state, seat)
    found, queue = Reach({key_of(start): start}, {}), [(key_of(start), state)]
    keys = {state: key_of(start)}
    for key, position in queue:
        found.moves[key] = []
        for move in (move for move in rules.legal_moves(position) if not move.verb):
            reached = rules.apply(position, move)
            if reached not in keys:
                keys[reached] = key_of(view := rules.view(reached, seat))
                is_new = found.views.setdefault(keys[reached], view) is view
                if is_new and not rules.describe(position, move).reveals:
                    queue.append((keys[reached], reached))
            found.moves[key].append((move, keys[reached]))
        if len(found.views) > MOST_POSITIONS:
            return None
    return found


def key_of(view: View) -> str:
    """The same cards in the same places have the same key, however they got there."""
    piles = (f"{pile.hidden} {write_cards(pile.cards)}" for pile in view.piles if not pile.suit)
    return blake2b("|".join(piles).encode(), digest_size=6).hexdigest()


def _own_cards(view: View) -> int:
    return sum(pile.size for pile in view.piles if pile.name in ("h", "w"))
