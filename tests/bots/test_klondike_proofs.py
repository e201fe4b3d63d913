"""A proof of loss must agree with a search that prunes nothing."""

from collections import Counter
from random import Random

import pytest

from games.bots.klondike import proof, solve, solver
from games.bots.klondike.deadlocks import is_deadlocked
from games.bots.klondike.position import read_all
from games.rules import GAMES
from games.rules.cards import KING, Card
from games.rules.klondike.state import State, foundation_suits
from tests import vectors
from tests.bots.test_klondike_positions import RULES, drawn, every_game, play
from tests.rules.test_double_klondike import search


def klondike(number, **options):
    return GAMES["klondike"].deal(GAMES["klondike"].numbered_deal(number), options)


def small_game(chance, decks, options):
    """The highest cards in a few piles and a short stock. All the others are founded."""
    lowest = 9 + decks
    of_suits = [sorted(chance.choices(range(lowest - 1, lowest + 2), k=decks)) for _ in range(4)]
    heights = [height for suit in of_suits for height in reversed(suit)]
    tops = zip(foundation_suits(decks), heights, strict=True)
    left = [Card(rank, suit) for suit, top in tops for rank in range(top + 1, KING + 1)]
    chance.shuffle(left)
    width = 4 - decks
    stock, piles = left[:4], [left[4 + n :: width] for n in range(width)]
    return State(
        takeback=options["takeback"] == "on",
        face_down=tuple(tuple(pile[:-1]) for pile in piles),
        face_up=tuple(tuple(pile[-1:]) for pile in piles),
        stock=tuple(stock),
        foundations=tuple(heights),
        draw=3 if options["draw"] == "three" else 1,
        unlimited=options["redeals"] == "unlimited",
    )


@every_game
@pytest.mark.parametrize("decks", [1, 2])
def test_small_games_are_lost_just_when_an_unpruned_search_says_so(monkeypatch, options, decks):
    monkeypatch.setattr(solver, "_GLANCE", 0)  # or the beam would win before a proof could err
    chance, verdicts = Random(decks), Counter()
    for _ in range(25):
        state = small_game(chance, decks, options)
        can_win = search(state, RULES.outcome, 1500)
        verdicts[can_win] += 1
        assert can_win is None or solve(state, 10**7).is_lost != can_win, state
    assert min(verdicts[True], verdicts[False]) > 0


@pytest.mark.parametrize("draw", ["one", "three"])
def test_no_proof_contradicts_another_solver(draw):
    rules, known = GAMES["klondike"], vectors.VERDICTS[draw]
    numbers = range(known["first"], known["first"] + 40)
    proved = {
        n
        for n in numbers
        if solve(rules.deal(rules.numbered_deal(n), {"draw": draw}), 3000).is_lost
    }
    assert proved
    assert proved <= {*known["lost"], *known["undecided"]}


def test_a_search_that_runs_out_proves_nothing():
    state = klondike(50_027)
    assert [solve(state, budget) for budget in (6, 120_000)] == [(None, False), (None, True)]


@pytest.mark.parametrize(
    ("number", "draw"), [(50_007, "one"), (50_042, "three"), (50_036, "three")]
)
def test_trying_everything_finds_wins_that_replay_through_the_rules(monkeypatch, number, draw):
    state = klondike(number, draw=draw)
    monkeypatch.setattr(solver, "_GLANCE", 0)
    assert RULES.outcome(play(state, solve(state, 60_000).win))


@every_game
def test_no_position_on_the_way_to_a_win_is_deadlocked(options):
    checked = 0
    for state in (klondike(number, **options) for number in range(50_000, 50_006)):
        for move in solve(state, 5000).win or ():
            assert not is_deadlocked(*read_all(state), takeback=state.takeback), state
            state, checked = RULES.apply(state, move), checked + 1
    assert checked


def test_a_deadlock_is_seen_at_once():
    # The 5♥ lies on both black sixes, and on a heart that must go up before it.
    stuck = drawn("6S 6C 4H/5H | KS", foundations="3H 3H KC 5C KD KD QS 5S")
    assert is_deadlocked(*read_all(stuck), takeback=False)
    assert proof.search(*read_all(stuck), takeback=False, budget=1).verdict is proof.Verdict.LOST
