from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from random import Random

import pytest

from games.bots.klondike import hint
from games.bots.klondike.position import RULES, read, read_all
from tools import tune_klondike as tuner


def test_it_shows_the_hints_just_what_a_player_sees():
    state = RULES.deal(RULES.numbered_deal(12))
    passes = set()
    while advice := hint(view := RULES.view(state, 0)):
        assert tuner.in_sight(*read_all(state)) == read(view)
        passes.add(state.may_redeal)
        state = RULES.apply(state, advice.move)
    assert passes == {True, False}


def test_it_moves_a_weight_towards_more_wins():
    def trial(values, position, talon):
        return abs(values[0] - 3) < talon.cards[0] / 20

    with ThreadPoolExecutor(1) as pool:
        generations = tuner.evolve(
            [1.0], tuner.Subject(None, trial), Random(1), pool, pairs=4, deals=10
        )
        (_, first), *_, (values, last) = islice(generations, 20)
    assert values[0] == pytest.approx(3, abs=0.5)
    assert last > first


@pytest.mark.parametrize("subject", tuner.SUBJECTS)
def test_it_prints_weights_as_the_source_has_them(subject, capsys):
    tuner.main([subject, "--generations=1", "--pairs=1", "--deals=1", "--check=1"])
    _, weights, verdict = capsys.readouterr().out.splitlines()
    assert weights.startswith(f"{type(tuner.SUBJECTS[subject].weights).__name__}(")
    assert verdict.startswith("On 1 unseen shuffles: ")
