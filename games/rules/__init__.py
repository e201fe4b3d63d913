"""The rules of the games: pure, immutable, and usable without Django."""

from typing import Any

from games.rules.cards import Card
from games.rules.contract import Outcome, Rules
from games.rules.double_klondike import DoubleKlondike
from games.rules.double_solitaire import DoubleSolitaire
from games.rules.moves import IllegalMove, Move, UnreadableMove
from games.rules.view import Pile, View

__all__ = [
    "EDITIONS",
    "GAMES",
    "Card",
    "IllegalMove",
    "Move",
    "Outcome",
    "Pile",
    "Rules",
    "UnreadableMove",
    "View",
]

# Oldest first. A superseded version stays here, so that its matches replay as they were played.
_ALL: tuple[Rules[Any], ...] = (DoubleSolitaire(), DoubleKlondike())

EDITIONS = {(rules.key, rules.version): rules for rules in _ALL}
GAMES = {rules.key: rules for rules in _ALL}
