from random import Random

import pytest

from games.bots.catalogue import BOTS
from games.rules import GAMES
from games.rules.view import Activity
from tests.benchmarks.rush import share_won

RULES, COMPUTER = GAMES["klondike-rush"], BOTS["klondike-rush"].opponent


@pytest.mark.parametrize("draw", ["one", "three"])
@pytest.mark.parametrize("level", [level.value for level in COMPUTER.levels])
def test_it_plays_on_until_everybody_is_stuck_without_ever_resting(level, draw):
    chance, options = Random(f"{level} {draw}"), {"seats": "3", "draw": draw}
    state = RULES.deal(RULES.shuffled(chance, options), options)
    for seed in range(3000):
        view = RULES.view(state, seat := seed % 3)
        if view.offers and view.sides[seat].activity is Activity.PLAYING:
            state = RULES.apply(state, RULES.made_by(COMPUTER.choose_move(view, level, seed), seat))
        if RULES.outcome(state):
            break
    assert RULES.outcome(state)
    assert not any(side.is_resting for side in state.sides)


def test_the_quickest_beats_the_slowest():
    assert share_won(("hard", "easy"), games=10) >= 0.8
