"""From a step of a search back to moves on the table."""

from games.bots.klondike.position import cards_a_draw
from games.bots.klondike.steps import BUILT, FOUNDATION, TURN, WASTE, Step
from games.bots.klondike.tallies import CARDS
from games.rules import Card, Move, View, tableau
from games.rules.cards import KING
from games.rules.moves import DRAW, REDEAL


def moves_for(step: Step, view: View) -> list[Move]:
    """Gives the step's move, after the turns or the split that bring its card to the top."""
    if step == TURN:
        return _turns(1, view)
    card = CARDS[step.card]
    if step.source == FOUNDATION:
        return [Move("f", _place_for(card, view), card=card)]
    if step.source == WASTE:
        return [
            *_turns(step.turns, view),
            Move("w", "f" if step.founds else _place_for(card, view)),
        ]
    index = _pile_with(card, view) if step.source == BUILT else step.source
    pile = view.tableau[index]
    if not step.founds:
        return [Move(pile.name, _place_for(card, view), len(pile.cards))]
    above = pile.cards[pile.cards.index(card) + 1 :]
    split = [Move(pile.name, _place_for(above[0], view), len(above))] if above else []
    return [*split, Move(pile.name, "f")]


def _turns(count: int, view: View) -> list[Move]:
    draws_left = len(range(0, view.pile("s").size, cards_a_draw(view)))
    return [REDEAL if made == draws_left else DRAW for made in range(count)]


def _place_for(card: Card, view: View) -> str:
    return tableau.places([pile.cards for pile in view.tableau], card, kings_only=True)[0]


def _pile_with(card: Card, view: View) -> int:
    """Finds where this card is built, preferring a pile that it tops."""
    piles = view.tableau
    holding = [
        index
        for index, pile in enumerate(piles)
        if card in (pile.cards if card.rank == KING and not pile.hidden else pile.cards[1:])
    ]
    return max(holding, key=lambda index: piles[index].cards[-1] == card)
