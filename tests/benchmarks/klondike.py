"""How well the Double Klondike hints and solver do, on fixed deals.

uv run python -m tests.benchmarks.klondike hints|solver|winnable
"""

import argparse
import resource
import sys
from statistics import mean, median, quantiles
from time import process_time

from games.bots.klondike import DEFAULT_BUDGET, QUICK_BUDGET, WINNABLE_DEALS, hint, solve
from games.rules import GAMES
from tests.benchmarks.intervals import share

RULES = GAMES["double-klondike"]
HINT_DEALS = range(32000, 32500)
SOLVER_DEALS = range(32000, 32200)


def deal(number, takeback):
    return RULES.deal(RULES.numbered_deal(number), {"takeback": takeback})


def timed(times, function, *arguments):
    start = process_time()
    result = function(*arguments)
    times.append(process_time() - start)
    return result


def spread(times):
    """CPU time a call."""
    percentiles = quantiles(times, n=100, method="inclusive")
    figures = {
        "mean": mean(times),
        "median": median(times),
        "90%": percentiles[89],
        "99%": percentiles[98],
        "worst": max(times),
    }
    return ", ".join(f"{name} {1000 * seconds:,.1f} ms" for name, seconds in figures.items())


def prove(numbers, takeback, budget):
    """Report on solving these deals, and return those for which no win was found."""
    times = []
    missed = [n for n in numbers if timed(times, solve, deal(n, takeback), budget) is None]
    proved = len(numbers) - len(missed)
    print(f"takeback {takeback}, budget {budget:,}: proved {proved} of {len(numbers)},", end=" ")
    print(f"{share(proved, len(numbers))}\n  {spread(times)}\n  not found: {missed}")
    return missed


def hints():
    for takeback in ("on", "off"):
        wins, times = 0, []
        for number in HINT_DEALS:
            state = deal(number, takeback)
            while advice := timed(times, hint, RULES.view(state, 0)):
                state = RULES.apply(state, advice.move)
            wins += RULES.outcome(state) is not None
        print(f"takeback {takeback}: won {wins} of {len(HINT_DEALS)},", end=" ")
        print(f"{share(wins, len(HINT_DEALS))}\n  {len(times):,} hints: {spread(times)}")


def solver():
    for takeback in ("off", "on"):
        for budget in (DEFAULT_BUDGET, QUICK_BUDGET):
            prove(SOLVER_DEALS, takeback, budget)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"peak memory: {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")


def winnable():
    if prove(WINNABLE_DEALS, "off", DEFAULT_BUDGET):
        sys.exit("Some of WINNABLE_DEALS could not be proved again.")


if __name__ == "__main__":
    modes = {mode.__name__: mode for mode in (hints, solver, winnable)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("mode", choices=modes)
    modes[parser.parse_args().mode]()
