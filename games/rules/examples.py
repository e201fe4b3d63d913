"""A few opening moves of each game, for teaching it."""

from dataclasses import dataclass, replace

from games.rules import GAMES
from games.rules.cards import Cards, parse_cards
from games.rules.deals import gargantua_deal
from games.rules.view import View


@dataclass(frozen=True)
class Example:
    game: str
    deck: Cards
    opening: str  # said of the deal
    steps: tuple[tuple[str, str], ...]  # a move, and what is said once it is made

    def after(self, count: int) -> tuple[View, str]:
        rules = GAMES[self.game]
        state, caption = rules.deal(self.deck), self.opening
        for move, caption in self.steps[:count]:  # noqa: B007
            state = rules.apply(state, rules.parse_move(move))
        return rules.view(state, None), caption


_SOLITAIRE = Example(
    "double-solitaire",
    parse_cards(
        "QS QH 9S 8C 8D 7H JS 3S 2D KH AS TH JH 6H 3H 3D 6C KS 6D 4C 7S 9H 5H 9D AC 5S "
        "JC 8S KC 9C QC 6S 3C 5D 8H 2C 7D 2S 5C TC TS 4D AD TD QD 2H JD 4H AH KD 7C 4S"
    ),
    "You each have 24 cards. Four lie in the field, and one is an ace. You start.",
    (
        ("t1-f", "The A♥ goes to the aces. That leaves a space in the field."),
        ("draw", "With nothing else to play, you turn a card: the Q♠."),
        ("h-t2", "A black queen builds on a red king. You played, so you go on."),
        ("draw", "You turn another card: the Q♥."),
        ("h-t1", "Any card may fill a space."),
        ("draw", "The 9♠ has nowhere to go."),
        ("discard", "You discard it, and that ends your turn."),
        ("draw", "Your opponent turns the A♣."),
        ("h-f", "It goes straight to the aces, and their turn goes on."),
    ),
)
_KLONDIKE = Example(
    "double-klondike",
    gargantua_deal(2),
    "Nine piles, with only the top card of each face up. The other 59 cards are the stock.",
    (
        ("t1-t4", "A card builds on one of the other colour and one rank higher."),
        ("t5-t1", "Only a king may fill a space. The card that it covered turns up."),
        ("t5-f", "It was an ace, which starts a foundation."),
        ("t5-t4", "Build down again, and another card turns up."),
        ("t7-t4", "Turning up face-down cards is how the game is won."),
        ("t9-t5", "And one more."),
        ("draw", "You may turn a card from the stock whenever you like."),
    ),
)
EXAMPLES = {example.game: example for example in (_SOLITAIRE, _KLONDIKE)}

# The same deal a good way on, as a picture of the game.
_ONWARD = (
    "t1-f draw h-t2 draw h-t1 draw discard draw h-f"
    + " draw discard" * 2
    + " draw h-t1"
    + " draw discard" * 13
    + " draw h-f draw h-t1 draw h-t2 draw h-t3 draw h-t4"
    + " draw discard" * 3
    + " draw h-f draw discard draw discard draw h-f draw h-t3 draw"
)
SHOWCASE = replace(_SOLITAIRE, steps=tuple((move, "") for move in _ONWARD.split()))
