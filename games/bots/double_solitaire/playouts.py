"""How Double Solitaire is played out, for the hard player and the review."""

from random import Random

from games.bots.double_solitaire.table import Play, Table
from games.bots.guesses import chance, points
from games.rules import View

# How often a playout's players choose at random. Once both stocks have been seen, players who
# never strayed from the rule of thumb would give one playout over and over, and be sure of it.
WHIM = 0.25
# A card of lead is worth this much beside a win's 1 and a loss's 0. It steadies small samples.
CARD_WORTH = 0.05

STEPS_A_MOVE, MAX_ROUNDS = 25_000, 32


def winning_chance(view: View, seed: int) -> float:
    """Gives the chance that the viewer's side wins, whoever is to move. A draw counts as half."""
    return chance(Table.of(view), play_out, seed)


def best_choice(table: Table, luck: Random) -> Play | None:
    """Picks the choice whose playouts go best for seat 0. The rule of thumb breaks ties."""
    scores = dict.fromkeys(table.choices(), 0.0)
    rounds = steps = 0
    while len(scores) > 1 and rounds < MAX_ROUNDS and steps < STEPS_A_MOVE:
        # Every choice meets the same cards and the same whims, so that luck cancels out.
        table.shuffle_unseen(luck)
        whims = luck.getrandbits(32)
        for choice in scores:
            trial = table.copy()
            trial.make(choice)
            steps += play_out(trial, Random(whims))
            scores[choice] += points(trial) + CARD_WORTH * trial.lead()
        rounds += 1
    return max(scores, key=scores.__getitem__)


def play_out(table: Table, luck: Random) -> int:
    """Play the game to its end, and count the steps that took."""
    steps = 0
    while not table.is_over():
        steps += 1
        if luck.random() < WHIM:
            table.make(luck.choice(table.choices()))
        elif play := next(table.plays(), None):
            table.make(play)
        else:
            table.skip_to_a_play()
    return steps
