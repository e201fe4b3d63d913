"""Tune one set of weights of the hints or the solver of Klondike, for wins.

    uv run python -m tools.tune_klondike hints|hints-takeback|patient|eager|digs|thorough

The first four play traditional Double Klondike. The last two play one deck, at draw three.

It is an evolution strategy. A generation tries pairs of opposite nudges to the weights, all on the
same fresh shuffles, and moves towards those that won more. It ends by playing the old weights and
the new on shuffles that it has not seen: copy the new into the source only if they win there.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from random import Random
from typing import NamedTuple

from games.bots.klondike.beam import Beam
from games.bots.klondike.digs import DIGGING, DigWeights
from games.bots.klondike.distance import EAGER, PATIENT, THOROUGH, Distance, Style
from games.bots.klondike.hints import best_plan
from games.bots.klondike.players import wins
from games.bots.klondike.position import Position, read_all
from games.bots.klondike.proof import Verdict, search
from games.bots.klondike.prospects import WITH_TAKEBACK, WITHOUT_TAKEBACK, Weights
from games.bots.klondike.solver import QUICK_BUDGET
from games.bots.klondike.steps import Plan
from games.bots.klondike.tallies import UNSEEN
from games.bots.klondike.talon import Talon
from games.rules import GAMES

Values = Sequence[float]
Trial = Callable[[Values, Position, Talon], bool]

OPTIONS = {"double-klondike": {}, "klondike": {"draw": "three"}}
WIDTH, POSITIONS = 3, 1000  # so little that the solver loses often enough to learn from
NUDGE = 0.25  # as a share of a weight
SMALLEST_NUDGE = 0.01


def hints_win(
    weights: Weights, digging: DigWeights, position: Position, talon: Talon, *, takeback: bool
) -> bool:
    def follow_hint(position: Position, talon: Talon) -> Plan:
        return best_plan(*in_sight(position, talon), weights, digging, takeback=takeback)[:1]

    return wins(follow_hint, position, talon)


def plans_win(values: Values, position: Position, talon: Talon, *, takeback: bool) -> bool:
    return hints_win(Weights(*values), DIGGING, position, talon, takeback=takeback)


def digs_win(values: Values, position: Position, talon: Talon) -> bool:
    return hints_win(WITH_TAKEBACK, DigWeights(*values), position, talon, takeback=True)


def in_sight(position: Position, talon: Talon) -> tuple[Position, Talon]:
    """Reads what the player sees. Skipping the rules' views makes a game several times quicker."""
    piles = tuple(pile[-1:].rjust(len(pile), bytes([UNSEEN])) for pile in position.piles)
    drawn = len(talon.cards) - (position.stock.bit_count() if position.first_pass else 0)
    cards = talon.cards[:drawn].ljust(len(talon.cards), bytes([UNSEEN]))
    return position._replace(piles=piles), talon._replace(cards=cards)


def solver_wins(values: Values, position: Position, talon: Talon) -> bool:
    distance = Distance(talon, Style(*values))
    beam = Beam(talon, distance, takeback=False, width=WIDTH, budget=QUICK_BUDGET)
    return beam.search(position) is not None


def search_wins(values: Values, position: Position, talon: Talon) -> bool:
    start = position._replace(first_pass=False)
    found = search(start, talon, Style(*values), takeback=True, budget=POSITIONS)
    return found.verdict is Verdict.WON


class Subject(NamedTuple):
    weights: Weights | DigWeights | Style
    trial: Trial
    game: str = "double-klondike"


SUBJECTS = {
    "hints": Subject(WITHOUT_TAKEBACK, partial(plans_win, takeback=False)),
    "hints-takeback": Subject(WITH_TAKEBACK, partial(plans_win, takeback=True)),
    "patient": Subject(PATIENT, solver_wins),
    "eager": Subject(EAGER, solver_wins),
    "digs": Subject(DIGGING, digs_win, "klondike"),
    "thorough": Subject(THOROUGH, search_wins, "klondike"),
}


def share_won(subject: Subject, seed: int, deals: int, values: Values) -> float:
    random, rules = Random(seed), GAMES[subject.game]
    states = (rules.deal(rules.shuffled(random), OPTIONS[subject.game]) for _ in range(deals))
    return sum(subject.trial(values, *read_all(state)) for state in states) / deals


def evolve(
    values: Values, subject: Subject, random: Random, pool: Executor, *, pairs: int, deals: int
) -> Iterator[tuple[Values, float]]:
    """Yields each generation's weights, and the share of its games that was won."""
    sizes = [max(NUDGE * abs(value), SMALLEST_NUDGE) for value in values]
    while True:
        nudges = [[random.gauss(0, size) for size in sizes] for _ in range(pairs)]
        tried = [_moved(values, nudge, sign) for nudge in nudges for sign in (1, -1)]
        won = list(pool.map(partial(share_won, subject, random.getrandbits(64), deals), tried))
        gains = [up - down for up, down in zip(won[::2], won[1::2], strict=True)]
        total = sum(map(abs, gains)) or 1
        for nudge, gain in zip(nudges, gains, strict=True):
            values = _moved(values, nudge, gain / total)
        yield values, sum(won) / len(won)


def _moved(values: Values, nudge: Values, times: float) -> Values:
    return [value + times * each for value, each in zip(values, nudge, strict=True)]


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("subject", choices=SUBJECTS)
    parser.add_argument("--generations", type=int, default=60)
    parser.add_argument("--pairs", type=int, default=10, help="of nudges, in a generation")
    parser.add_argument("--deals", type=int, default=250, help="for each nudge")
    parser.add_argument("--check", type=int, default=2000, help="deals for the final comparison")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=float, nargs="+", help="weights other than the source's")
    given = parser.parse_args(arguments)
    subject = SUBJECTS[given.subject]
    weights = subject.weights
    values = start = given.start or weights
    if len(start) != len(weights):
        parser.error(f"--start takes a number for each of {', '.join(weights._fields)}.")

    random = Random(given.seed)
    with ProcessPoolExecutor() as pool:
        generations = evolve(start, subject, random, pool, pairs=given.pairs, deals=given.deals)
        for number in range(1, given.generations + 1):
            values, won = next(generations)
            print(f"generation {number}: won {won:.1%}", flush=True)
        tuned = type(weights)(*(round(value, 3) for value in values))
        check = partial(share_won, subject, random.getrandbits(64), given.check)
        before, after = pool.map(check, (start, tuned))
    print(f"{tuned}\nOn {given.check} unseen shuffles: {before:.1%} before, {after:.1%} after.")


if __name__ == "__main__":
    main()
