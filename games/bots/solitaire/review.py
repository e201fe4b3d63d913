"""Looking back over a finished match."""

from collections.abc import Sequence

from games.bots.hint import Miss
from games.bots.solitaire.coach import missed_play
from games.rules import GAMES, Card, Move
from games.rules.cards import KING
from games.rules.double_solitaire import State

_RULES = GAMES["double-solitaire"]


def misses(dealt: State, moves: Sequence[Move]) -> list[Miss]:
    """The plays passed up. One that stays open over several draws and discards is told once."""
    found, state = [], dealt
    still_open: dict[int, Card | None] = {}
    for step, move in enumerate(moves):
        if move.verb:
            play = missed_play(_RULES.view(state, state.turn), move)
            card = _RULES.describe(state, play.move).card if play else None
            if play and still_open.get(state.turn) != card:
                found.append(Miss(step, state.turn, play.reason))
            still_open[state.turn] = card
        state = _RULES.apply(state, move)
    return found


def kings(dealt: State) -> list[int]:
    """How many each seat was dealt. A king needs a space, so each one is a burden."""
    return [sum(card.rank == KING for card in stock) for stock in dealt.stocks]
