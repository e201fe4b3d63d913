"""How often play changes hands in a match, with and without dead turns being skipped.

uv run python -m tests.benchmarks.skipping [--game KEY] [--level LEVEL]
"""

import argparse
from random import Random
from statistics import median, quantiles

from games.bots.catalogue import BOTS
from games.rules import GAMES
from tests.benchmarks.opponents import PAIRINGS

SEEDS = range(1000)


def changes_of_hands(rules, level, seed, aids):
    """How many times the next move to be made by a person is the other person's."""
    state, choose = rules.deal(rules.shuffled(Random(seed))), BOTS[rules.key].opponent.choose_move
    changes, last_mover, automatic = 0, None, None
    while not rules.outcome(state):
        automatic = rules.automatic_move(state, aids, follows_one=bool(automatic))
        if not automatic:
            changes += last_mover not in (None, state.turn)
            last_mover = state.turn
        state = rules.apply(state, automatic or choose(rules.view(state, state.turn), level, seed))
    return changes


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", choices=PAIRINGS, default="double-solitaire")
    parser.add_argument("--level", default="medium", help="the computer that both play like")
    args = parser.parse_args()
    for aids in ([], ["skip"], ["skip", "forced"]):
        counts = [changes_of_hands(GAMES[args.game], args.level, seed, aids) for seed in SEEDS]
        low, _, high = quantiles(counts)
        print(f"{' and '.join(aids) or 'none'}: median {median(counts)}, quartiles {low}–{high}")
