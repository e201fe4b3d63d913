"""What a review asks of Klondike."""

from statistics import mean

from games.bots.klondike import trials
from games.bots.klondike.moves import moves_for
from games.bots.klondike.plans import explore
from games.bots.klondike.position import read
from games.bots.klondike.prospects import WITHOUT_TAKEBACK, Prospects
from games.rules import Move, View

ROUNDS_A_CHANCE = 25


def winning_chance(view: View, seed: int) -> float:
    return mean(trials(view, [None], seed, ROUNDS_A_CHANCE)[0])


def rivals(view: View, made: Move) -> dict[Move, float]:
    """Takes the first move of every plan. Playouts take no card back, so neither do these."""
    position, talon = read(view)
    prospects, (plans, _) = (
        Prospects(talon, WITHOUT_TAKEBACK),
        explore(position, talon, takeback=False),
    )
    scored = sorted((prospects(end), plan[0]) for plan, end in plans.items())
    best = {moves_for(first, view)[0]: score for score, first in scored}
    alike = [move for move in best if _effect(move) == _effect(made)]
    own = best[alike[0]] if alike else mean(best.values() or [0])
    return {move: score - own for move, score in best.items() if move not in alike}


def _effect(move: Move) -> object:
    """It makes no odds which of two piles a card is built on."""
    return move.verb, move.source, move.count, move.card, move.target == "f"
