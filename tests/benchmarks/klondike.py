"""How well the bots of Klondike and Double Klondike do, on fixed deals.

uv run python -m tests.benchmarks.klondike MODE [--game klondike]
"""

import argparse
import json
import resource
import sys
from itertools import count, islice, product
from pathlib import Path
from random import Random
from statistics import mean, median, quantiles, stdev
from textwrap import fill
from time import process_time

from games.bots.klondike import (
    DEFAULT_BUDGET,
    GRADED_DEALS,
    GRADES,
    WINNABLE_DEALS,
    graded,
    has_grade,
    hint,
    solve,
    trials,
)
from games.rules import GAMES
from games.rules.tableau import INDEX
from tests import vectors
from tests.benchmarks.intervals import share

RULES = GAMES["double-klondike"]
VARIANTS = list(product(("one", "three"), ("one", "unlimited")))  # draw, redeals
FIRST_DEAL = 32_000
FIRST_GRADED_DEAL = 200_000
COMMON = 10  # a grade is, if one deal in so many has it


def deal(number, options):
    return RULES.deal(RULES.numbered_deal(number), options)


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


def hints(numbers, options, budget):
    """Follow every hint."""
    wins, times, lengths = 0, [], []
    for number in numbers:
        state, before = deal(number, options), len(times)
        while advice := timed(times, hint, RULES.view(state, 0)):
            state = RULES.apply(state, advice.move)
        assert RULES.outcome(state) or RULES.is_dead_end(state), number
        wins += RULES.outcome(state) is not None
        lengths.append(len(times) - before - 1)
    print(f"won {wins} of {len(numbers)}, {share(wins, len(numbers))}")
    print(f"  moves a game: median {median(lengths):.0f}, most {max(lengths)}\n  {spread(times)}")


def solver(numbers, options, budget):
    """Solve each deal, and return those for which no win was found."""
    times = []
    lines = {number: timed(times, solve, deal(number, options), budget).win for number in numbers}
    lengths = [len(line) for line in lines.values() if line]
    missed = [number for number, line in lines.items() if not line]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"proved {len(lengths)} of {len(numbers)}, {share(len(lengths), len(numbers))}")
    print(f"  moves a line: median {median(lengths):.0f}, most {max(lengths)}\n  {spread(times)}")
    print(f"  peak memory: {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")
    print(f"  not found: {missed}")
    return missed


def playouts(numbers, options, budget):
    """Time `trials` from the deal, where a playout is longest."""
    times, rounds = [], 4
    views = (RULES.view(deal(number, options), 0) for number in numbers)
    results = [timed(times, trials, view, [None], n, rounds)[0] for n, view in enumerate(views)]
    print(f"won {share(sum(map(sum, results)), rounds * len(numbers))}")
    print(f"  a playout: {spread([seconds / rounds for seconds in times])}")


def casual_player_wins(state, random):
    """A player that shares no code with the bots, and overlooks one play in ten."""
    idle = 0
    while idle < 150 and not RULES.outcome(state):
        plays = [move for move in RULES.legal_moves(state) if is_progress(state, move)]
        noticed = [move for move in plays if random.random() > 0.1]
        if not (choices := noticed or ([state.stock_move] if state.stock_move else plays)):
            break
        state = RULES.apply(state, random.choice(choices))
        idle = 0 if noticed else idle + 1
    return RULES.outcome(state) is not None


def is_progress(state, move):
    if move.source in INDEX and move.target in INDEX:
        run = state.face_up[INDEX[move.source]]
        return move.count == len(run) or state.can_found(run[-move.count - 1])
    return not (move.verb or move.card)


def find(grade, options, first, times):
    """The numbers of the deals that have this grade."""
    return (n for n in count(first) if timed(times, has_grade, deal(n, options), grade))


def grades(numbers, options, budget):
    """Find as many deals of each grade as there are numbers, and let a casual player at them."""
    for grade in GRADES:
        times, random, games = [], Random(1), 5
        found = list(islice(find(grade.value, options, numbers[0], times), len(numbers)))
        rates = [
            mean(casual_player_wins(deal(n, options), random) for _ in range(games)) for n in found
        ]
        error = 1.96 * stdev(rates) / len(rates) ** 0.5
        print(f"{grade.value}: a casual player wins {mean(rates):.0%} ± {error:.0%}")
        print(f"  1 deal in {len(times) / len(found):.1f}, {sum(times) / len(found):.2f} s to find")
        print(f"  a call: {spread(times)}")


def prove_winnable():
    if solver(WINNABLE_DEALS[RULES.key], {"takeback": "off"}, DEFAULT_BUDGET):
        sys.exit("Some of WINNABLE_DEALS could not be proved again.")


def prove_graded():
    for (draw, redeals, grade), numbers in GRADED_DEALS[RULES.key].items():
        options = {"draw": draw, "redeals": redeals}
        if wrong := [n for n in numbers if not has_grade(deal(n, options), grade)]:
            sys.exit(f"No longer {grade} with {options}: {wrong}")
    print(f"proved all {sum(map(len, GRADED_DEALS[RULES.key].values()))} again")


def make_graded():
    """Write graded.py again, with a dozen deals for each key, or more where they are common."""
    path = Path(graded.__file__)
    found = {}
    for index, ((draw, redeals), grade) in enumerate(product(VARIANTS, GRADES)):
        first, times = FIRST_GRADED_DEAL + 60_000 * index, []
        search = find(grade.value, {"draw": draw, "redeals": redeals}, first, times)
        numbers = list(islice(search, 12))
        if numbers[-1] - first < 12 * COMMON:
            numbers += islice(search, 18)
        print(f"{draw}, {redeals}, {grade.value}: {len(numbers)} in {sum(times):.0f} s,", end=" ")
        print(f"1 deal in {len(times) / len(numbers):.1f}, slowest call {max(times):.1f} s")
        found[draw, redeals, grade.value] = numbers
    lines = [path.read_text().partition(" = {")[0] + " = {"]
    for game, shelves in {**GRADED_DEALS, RULES.key: found}.items():
        lines.append(f'    "{game}": {{')
        for key, numbers in shelves.items():
            row, indent = " ".join(f"{number:_}," for number in numbers), " " * 12
            lines.append(f"        ({json.dumps(key)[1:-1]}): (")
            lines += [fill(row, 100, initial_indent=indent, subsequent_indent=indent), "        ),"]
        lines.append("    },")
    path.write_text("\n".join([*lines, "}  # fmt: skip\n"]))


def verdicts(numbers, options, budget):
    """Judge Klondike's deals, beside the verdicts of another solver."""
    known = vectors.VERDICTS[options["draw"]]
    found, proved, wrong = [], [], []
    for number in (each for each in numbers if each not in known["undecided"]):
        state, times, is_hopeless = deal(number, options), [], number in known["lost"]
        win, is_lost = timed(times, solve, state, budget)
        if is_hopeless:
            proved.append(is_lost and times[0] <= 10)
        else:
            found.append(bool(win) and times[0] <= 2)
        if win if is_hopeless else is_lost:
            wrong.append(number)
    print(f"won within 2 s: {sum(found)} of {len(found)}, {share(sum(found), len(found))}")
    print(f"lost within 10 s: {sum(proved)} of {len(proved)}, {share(sum(proved), len(proved))}")
    print(f"contradicted: {wrong}")


if __name__ == "__main__":
    measures = {"hints": hints, "solver": solver, "trials": playouts, "grades": grades}
    measures["verdicts"] = verdicts
    supplies = {"winnable": prove_winnable, "graded": prove_graded, "make-graded": make_graded}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("mode", choices=measures | supplies)
    parser.add_argument("--game", choices=GRADED_DEALS, default=RULES.key)
    for option in RULES.options:
        parser.add_argument(f"--{option.key}", choices=[each.value for each in option.choices])
    parser.add_argument("--deals", type=int, default=500, help="how many; for grades, of each")
    parser.add_argument("--first", type=int, default=FIRST_DEAL, help="the first deal's number")
    parser.add_argument("--budget", type=int, default=DEFAULT_BUDGET, help="the solver's")
    given = parser.parse_args()
    RULES = GAMES[given.game]
    if given.mode in supplies:
        supplies[given.mode]()
    else:
        chosen = {each.key: getattr(given, each.key) for each in RULES.options}
        options = RULES.house_rules({key: value for key, value in chosen.items() if value})
        measures[given.mode](range(given.first, given.first + given.deals), options, given.budget)
