"""Try moves out, for the review of a game: how often does each go on to win?"""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from random import Random

from games.bots.klondike.players import steady, wins
from games.bots.klondike.position import RULES, cards_a_draw, read_all
from games.rules import Move, View
from games.rules.cards import DECK, SUITS
from games.rules.klondike.state import State


def trials(view: View, moves: Sequence[Move | None], seed: int, rounds: int) -> list[list[float]]:
    """Lists the steady player's results after each move, or after none: 1.0 is a win.

    A round makes one guess at the unseen cards and tries every move on it, so that luck cancels.
    """
    random = Random(seed)
    guesses = [guess(view, random) for _ in range(rounds)]
    return [[_result(state, move) for state in guesses] for move in moves]


def guess(view: View, random: Random) -> State:
    """Makes a state that looks like this view, with the unseen cards dealt at random."""
    seen = Counter(card for pile in view.piles for card in pile.cards + pile.remembered)
    unseen = list((Counter(DECK * (len(view.foundations) // len(SUITS))) - seen).elements())
    cards = iter(random.sample(unseen, len(unseen)))
    stock = view.pile("s")
    return State(
        takeback=view.options["takeback"] == "on",
        face_down=tuple(tuple(islice(cards, pile.hidden)) for pile in view.tableau),
        face_up=tuple(pile.cards for pile in view.tableau),
        stock=stock.remembered or tuple(islice(cards, stock.hidden)),
        waste=view.pile("w").cards,
        foundations=tuple(pile.size for pile in view.foundations),
        redeals=0 if stock.remembered else view.counters["redeals"],
        draw=cards_a_draw(view),
        unlimited=view.options["redeals"] == "unlimited",
    )


def _result(state: State, move: Move | None) -> float:
    return float(wins(steady, *read_all(RULES.apply(state, move) if move else state)))
