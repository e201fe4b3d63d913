"""Whole games played by a separate implementation of the rules."""

import json
from pathlib import Path

from games.rules import GAMES
from games.rules.cards import parse_cards


def _load(game):
    return json.loads((Path(__file__).parent / "rules" / "vectors" / f"{game}.json").read_text())


SOLITAIRE = _load("double-solitaire")
SHORT = _load("double-solitaire-short")
KLONDIKE = _load("double-klondike")
KLONDIKE_STOCK = _load("double-klondike-stock")  # draw three, and unlimited redeals
ONE_DECK = _load("klondike")
VERDICTS = _load("klondike-verdicts")  # another solver's, on numbered deals
FOR_TWO = _load("klondike-for-two")
RUSH = _load("klondike-rush")
EXAMPLE = SOLITAIRE[0]
KLONDIKE_WIN = KLONDIKE[0]
GOING_OUT = FOR_TWO[0]


def named(name):
    return next(
        vector
        for vector in SOLITAIRE + KLONDIKE + KLONDIKE_STOCK + ONE_DECK + FOR_TWO + RUSH
        if vector["name"] == name
    )


def positions(vector):
    """The state before each move, and after the last."""
    rules = GAMES[vector["game"]]
    states = [rules.deal(parse_cards(vector["deck"]), vector["options"])]
    for move in vector["moves"].split():
        states.append(rules.apply(states[-1], rules.parse_move(move)))
    return states
