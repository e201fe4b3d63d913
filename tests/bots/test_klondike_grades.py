from itertools import product

import pytest

from games.bots.klondike import GRADED_DEALS, GRADES, has_grade, solve
from games.rules import GAMES
from tests.bots.test_klondike_positions import RULES, deal, drawn, play

VALUES = [grade.value for grade in GRADES]


@pytest.mark.parametrize("game", GRADED_DEALS)
def test_every_game_has_a_dozen_deals_of_each_grade(game):
    assert set(GRADED_DEALS[game]) == set(product(("one", "three"), ("one", "unlimited"), VALUES))
    for numbers in GRADED_DEALS[game].values():
        assert len(set(numbers)) == len(numbers) >= 12
        assert all(200_000 <= number <= 999_999 for number in numbers)


@pytest.mark.parametrize(
    "key",
    [
        pytest.param(key, marks=() if key[:2] == ("three", "unlimited") else pytest.mark.slow)
        for key in GRADED_DEALS["klondike"]
    ],
    ids="-".join,
)
@pytest.mark.parametrize("game", GRADED_DEALS)
def test_a_graded_deal_has_that_grade_alone_and_can_be_won(game, key):
    draw, redeals, grade = key
    deck = GAMES[game].numbered_deal(GRADED_DEALS[game][key][1])
    state = GAMES[game].deal(deck, {"draw": draw, "redeals": redeals, "takeback": "off"})
    assert [value for value in VALUES if has_grade(state, value)] == [grade]
    assert RULES.outcome(play(state, solve(state).win))


@pytest.mark.parametrize("grade", VALUES)
def test_a_game_that_only_taking_back_wins_has_no_grade(grade):
    state = drawn("JH/QH | KH", foundations="KH TH KC KC KD KD KS KS", takeback="on")
    assert solve(state).win
    assert not has_grade(state, grade)


def test_an_unknown_grade_is_refused():
    with pytest.raises(ValueError, match="fiendish"):
        has_grade(deal(1), "fiendish")
