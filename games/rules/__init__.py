"""The rules of the games: pure, immutable, and usable without Django."""

from typing import Any

from games.rules.cards import Card
from games.rules.contract import Outcome, Rules
from games.rules.double_solitaire.rules import DoubleSolitaire
from games.rules.klondike.rules import DoubleKlondike, Klondike
from games.rules.klondike_for_two.rules import KlondikeForTwo
from games.rules.klondike_rush.rules import KlondikeRush
from games.rules.messages import Message
from games.rules.moves import IllegalMove, Move, UnreadableMove
from games.rules.view import Pile, View

__all__ = [
    "EDITIONS",
    "GAMES",
    "Card",
    "IllegalMove",
    "Message",
    "Move",
    "Outcome",
    "Pile",
    "Rules",
    "UnreadableMove",
    "View",
    "register",
]

EDITIONS: dict[tuple[str, int], Rules[Any]] = {}
GAMES: dict[str, Rules[Any]] = {}  # the latest version of each


def register(*editions: Rules[Any]) -> None:
    """List versions oldest first. An old one stays, so that its matches replay as played."""
    for rules in editions:
        EDITIONS[rules.key, rules.version] = GAMES[rules.key] = rules


register(DoubleSolitaire(), DoubleKlondike(), Klondike(), KlondikeForTwo(), KlondikeRush())
