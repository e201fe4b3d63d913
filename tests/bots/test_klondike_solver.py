from dataclasses import replace

import pytest

from games.bots.klondike import QUICK_BUDGET, WINNABLE_DEALS, solve
from tests.bots.test_klondike_positions import RULES, deal, play
from tests.rules.drawn import klondike

OTHER_SUITS = "KC KC KD KD KS KS"


def is_solved(state, budget=QUICK_BUDGET):
    moves = solve(state, budget)
    return moves is not None and RULES.outcome(play(state, moves)) is not None


@pytest.mark.parametrize("takeback", ["off", "on"])
def test_a_win_replays_through_the_rules(takeback):
    assert is_solved(deal(1, takeback))


def test_a_game_can_be_solved_from_any_point_on_the_way():
    state = deal(2)
    moves = solve(state)
    for made in range(30, len(moves), 50):
        assert is_solved(play(state, moves[:made]))


def test_a_won_game_takes_no_moves():
    assert solve(klondike("", foundations=f"KH KH {OTHER_SUITS}")) == []


def test_a_tiny_budget_finds_nothing():
    assert solve(deal(1), budget=10) is None


@pytest.mark.parametrize("takeback", [False, True])
def test_a_lost_position_is_given_up_whatever_the_budget(takeback):
    state = klondike("2H 3H/4H", foundations="AH", takeback=takeback)
    assert solve(state, budget=10**12) is None


def test_a_card_that_could_be_founded_is_held_back_for_its_twin():
    # Founding the lone queen would leave the other one lying on the jack that it needs.
    state = klondike("QH | JH/QH | KH | KH", foundations=f"JH TH {OTHER_SUITS}")
    assert str(solve(state)[0]) == "t2-f"


def test_the_redeal_is_used_only_if_it_is_left():
    state = klondike("KH", waste="JH QH", foundations=f"KH TH {OTHER_SUITS}")
    assert not is_solved(state)
    assert is_solved(replace(state, redeals=1))


def test_cards_are_taken_back_only_where_that_is_allowed():
    state = klondike("JH/QH | KH", foundations=f"KH TH {OTHER_SUITS}")
    assert not is_solved(state)
    assert is_solved(replace(state, takeback=True))


@pytest.mark.parametrize("number", [WINNABLE_DEALS[0], WINNABLE_DEALS[-1]])
def test_the_winnable_deals_are_winnable(number):
    assert is_solved(deal(number))
