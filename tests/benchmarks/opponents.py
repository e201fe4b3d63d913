"""How strong and how quick Double Solitaire's computer players are.

uv run python -m tests.benchmarks.opponents [--games N] [--plays free] [--loading both]
"""

import argparse
import time
from collections import defaultdict
from random import Random
from statistics import mean

from games.bots.solitaire import choose_move
from games.rules.cards import DECK
from games.rules.double_solitaire import LOADING, PLAYS, DoubleSolitaire
from tests.benchmarks.intervals import share

RULES = DoubleSolitaire()
# Deals from this seed on are for reporting: tune on others.
FIRST_DEAL = 50_000
PAIRINGS = (
    ("easy", "random"),
    ("medium", "random"),
    ("hard", "random"),
    ("medium", "easy"),
    ("hard", "medium"),
)


def play(players, deal, options, seconds):
    """The winning seat, or None for a draw. Adds each move's CPU time to `seconds`."""
    luck = Random(deal)
    state = RULES.deal(luck.sample(DECK, len(DECK)), options)
    while not (outcome := RULES.outcome(state)):
        player = players[state.turn]
        if player == "random":
            move = luck.choice(RULES.legal_moves(state))
        else:
            view = RULES.view(state, state.turn)
            start = time.process_time()
            move = choose_move(view, player, luck.getrandbits(32))
            seconds[player].append(time.process_time() - start)
        state = RULES.apply(state, move)
    return outcome.winner


def points(pairing, deals, options, seconds):
    """The first-named player's points from both seats of each deal. A draw is half."""
    total = 0
    for deal in deals:
        for seat, players in enumerate((pairing, pairing[::-1])):
            winner = play(players, deal, options, seconds)
            total += 0.5 if winner is None else winner == seat
    return total


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1000, help="for each pairing")
    for option in (PLAYS, LOADING):
        values = [choice.value for choice in option.choices]
        parser.add_argument(f"--{option.key}", choices=values, default=values[0])
    args = parser.parse_args()
    if args.games < 2 or args.games % 2:
        parser.error("each deal is played from both seats, so --games must be 2, 4, 6…")

    options = {"plays": args.plays, "loading": args.loading}
    deals = range(FIRST_DEAL, FIRST_DEAL + args.games // 2)
    seconds = defaultdict(list)
    print(f"{args.plays} play, loading {args.loading}, {args.games} games each, 95% intervals")
    for pairing in PAIRINGS:
        won = share(points(pairing, deals, options, seconds), args.games)
        print(f"{' against '.join(pairing):<22}{won}", flush=True)
    for level, times in seconds.items():
        print(f"{level}: {mean(times) * 1000:.2f} ms a move, at worst {max(times) * 1000:.0f} ms")
    print(f"{time.process_time():.0f} s of CPU in all")


if __name__ == "__main__":
    main()
