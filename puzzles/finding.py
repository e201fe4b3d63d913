"""Finds puzzles in games. It imports no Django, so that a child process can run it."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any, NamedTuple

from games.bots.catalogue import BOTS
from games.bots.line import Line
from games.rules import GAMES, Move, Rules, View
from games.rules.cards import write_cards
from games.rules.tableau import INDEX
from puzzles.goals import MEASURES, Goal, Reach, key_of, reach

# With the house rules of the site's own puzzles. Taking back would make most too large to prove.
GAMES_WITH_PUZZLES: dict[str, dict[str, str]] = {
    "double-solitaire": {},
    "klondike": {"takeback": "off", "redeals": "one"},
    "double-klondike": {},
}
TOP_LEVEL = 5  # A puzzle's level is the moves that it takes, up to this.
LONGEST = 9  # moves
DISCARDS_NAMED = 3  # No answer needs a card that lies deeper, since the table doesn't show it.
MOST_MOVES = 7  # A position with more nearly always leads to too many others.
LATEST_STEP = 400  # Each attempt stores the moves that lead to it.


class Found(NamedTuple):
    step: int
    goal: Goal
    answer: tuple[Move, ...]  # a shortest one

    @property
    def level(self) -> int:
        return min(len(self.answer), TOP_LEVEL)


def puzzle_at(line: Line, step: int, made: Move | None = None) -> Found | None:
    """Finds a goal that the obvious move fails. To the player who `made` one, that was obvious."""
    rules, state = line.rules, line.states[step]
    plays = [move for move in rules.legal_moves(state) if not move.verb]
    tempting = made or obvious_move(line.view(step, line.mover(step)), plays)
    # Nobody could prove that a play fails if it turns up a card.
    if not tempting or (not tempting.verb and rules.describe(state, tempting).reveals):
        return None
    if step > LATEST_STEP or not (near := reach(rules, state)):
        return None
    after = dict(near.moves[key_of(near.start)]).get(tempting)
    for goal in _goals(rules, near):
        ways = near.ways_to(goal)
        if after and (after in ways or goal.is_reached(near.start, near.views[after])):
            continue
        answer = _followed(ways, key_of(near.start))
        if len(answer) <= LONGEST and sum(move.source == "w" for move in answer) <= DISCARDS_NAMED:
            return Found(step, goal, answer)
    return None


def obvious_move(view: View, plays: list[Move]) -> Move | None:
    """Picks the play that catches the eye: to a foundation, of your own card, or of a whole run."""
    founding = (move for move in plays if move.target == "f")
    own = (move for move in plays if move.source in ("h", "w"))
    whole = (m for m in plays if m.source in INDEX and m.count == len(view.pile(m.source).cards))
    return next(iter([*founding, *own, *whole]), None)


def ways_from(rules: Rules[Any], state: Any, goal: Goal) -> dict[str, str]:
    near = reach(rules, state)
    assert near
    return {key: str(move) for key, (move, _) in near.ways_to(goal).items()}


def from_a_new_game(game: str, seed: int) -> list[dict[str, Any]]:
    """Plays a shuffle by the hints, and keeps a puzzle of each level, far apart."""
    rules, hint, luck, moves = GAMES[game], BOTS[game].hint, Random(seed), list[Move]()
    assert hint
    options = rules.house_rules(GAMES_WITH_PUZZLES[game])
    start = state = rules.deal(deck := rules.shuffled(luck), options)
    while len(moves) < LATEST_STEP and (advice := hint(rules.view(state, rules.turn(state)))):
        moves.append(advice.move)
        state = rules.apply(state, advice.move)
    line, kept = Line(rules, start, tuple(moves)), dict[int, Found]()
    for step in luck.sample(range(len(moves)), len(moves)):
        is_apart = all(abs(step - each.step) > LONGEST for each in kept.values())
        is_small = len(rules.legal_moves(line.states[step])) <= MOST_MOVES
        # A turn of the stock changes little, and most of a game's moves are those.
        if is_apart and is_small and not moves[step].verb and (found := puzzle_at(line, step)):
            kept.setdefault(found.level, found)
    return [
        as_a_row(write_cards(deck), options, line, found) | {"name": f"{game}:{seed}:{found.step}"}
        for found in kept.values()
    ]


def as_a_row(deck: str, options: Mapping[str, str], line: Line, found: Found) -> dict[str, Any]:
    """Gives the fields of a `Puzzle`, but for its name."""
    return {
        "game": line.rules.key,
        "rules_version": line.rules.version,
        "options": options,
        "deck": deck,
        "moves": " ".join(map(str, line.moves[: found.step])),
        "level": found.level,
        **found.goal._asdict(),
    }


def _goals(rules: Rules[Any], near: Reach) -> Iterator[Goal]:
    """Yields the goals that can be reached, the most worthwhile first."""
    for kind, measure in MEASURES.items():
        most = max(map(measure, near.views.values())) - measure(near.start)
        if kind == "out" and (rules.seats == 1 or most + measure(near.start)):
            continue
        if most > 0:
            yield Goal(kind, 1 if kind == "space" else most)


def _followed(ways: dict[str, tuple[Move, str]], key: str) -> tuple[Move, ...]:
    moves = []
    while key in ways:
        move, key = ways[key]
        moves.append(move)
    return tuple(moves)
