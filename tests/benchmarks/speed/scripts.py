"""The games that are played. The driver and the server both work them out."""

from dataclasses import dataclass
from functools import cache
from itertools import count

from games.rules import GAMES
from games.rules.cards import Cards, parse_cards
from tests import vectors

SOLITAIRE, KLONDIKE, ENDLESS = "double-solitaire", "double-klondike", "endless"


@dataclass(frozen=True)
class Script:
    game: str
    options: dict
    deck: Cards
    moves: list  # of (seat, text)


def _known(vector):
    seats = map(GAMES[vector["game"]].turn, vectors.positions(vector))
    moves = list(zip(seats, vector["moves"].split(), strict=False))
    return Script(vector["game"], vector["options"], parse_cards(vector["deck"]), moves)


def _endless():
    """Klondike with one card going to and fro, so that only the history's length differs."""
    rules = GAMES[KLONDIKE]

    def steps(state):
        return [(move, rules.apply(state, move)) for move in rules.legal_moves(state)]

    for deck in map(rules.numbered_deal, count(1)):
        for first, here in steps(rules.deal(deck)):
            for to, there in steps(here):
                for fro, back in steps(there):
                    if back == here:
                        moves = [first, *[to, fro] * 1000]
                        return Script(KLONDIKE, {}, deck, [(0, str(move)) for move in moves])
    raise AssertionError


SCRIPTS = {
    SOLITAIRE: cache(lambda: _known(vectors.EXAMPLE)),
    KLONDIKE: cache(lambda: _known(vectors.KLONDIKE_WIN)),
    ENDLESS: cache(_endless),
}
