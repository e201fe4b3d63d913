"""How often play changes hands in a match, with and without dead turns being skipped.

uv run python -m tests.benchmarks.skipping
"""

import random
from statistics import median, quantiles

from games.bots.solitaire import hint
from games.rules import GAMES

RULES = GAMES["double-solitaire"]
SEEDS = range(1000)


def changes_of_hands(seed, aids):
    """How many times the next move to be made by a person is the other person's."""
    state = RULES.deal(random.Random(seed).sample(RULES.cards, len(RULES.cards)))
    changes, last_mover, automatic = 0, None, None
    while not RULES.outcome(state):
        automatic = RULES.automatic_move(state, aids, follows_one=bool(automatic))
        if not automatic:
            changes += last_mover not in (None, state.turn)
            last_mover = state.turn
        state = RULES.apply(state, automatic or hint(RULES.view(state, state.turn)).move)
    return changes


if __name__ == "__main__":
    for aids in ([], ["skip"], ["skip", "forced"]):
        counts = [changes_of_hands(seed, aids) for seed in SEEDS]
        low, _, high = quantiles(counts)
        print(f"{' and '.join(aids) or 'none'}: median {median(counts)}, quartiles {low}–{high}")
