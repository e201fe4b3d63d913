from dataclasses import replace

import pytest

from games.bots.klondike import QUICK_BUDGET, WINNABLE_DEALS, solve
from games.rules import GAMES
from tests.bots.test_klondike_positions import RULES, deal, drawn, every_game, play
from tests.rules.drawn import klondike

OTHER_SUITS = "KC KC KD KD KS KS"


def is_solved(state, budget=QUICK_BUDGET):
    moves = solve(state, budget).win
    return moves is not None and RULES.outcome(play(state, moves)) is not None


@every_game
def test_a_win_replays_through_the_rules(options):
    assert is_solved(deal(60523, **options))


@pytest.mark.parametrize("draw", ["one", "three"])
@pytest.mark.parametrize("number", [2, 3, 4])
def test_a_line_never_turns_the_stock_back_to_where_it_was(draw, number):
    state = deal(number, draw=draw, redeals="unlimited")
    met = {(state.waste, state.stock)}
    for move in solve(state).win:
        state = RULES.apply(state, move)
        if move.verb:
            assert (state.waste, state.stock) not in met
        elif move.source == "w":
            met.clear()
        met.add((state.waste, state.stock))


def test_the_stock_is_gone_through_as_often_as_it_takes_if_that_is_allowed():
    cards = {"stock": "8H TH QH 7H 9H JH KH", "foundations": f"KH 6H {OTHER_SUITS}"}
    blocked = drawn("", **cards)
    assert not is_solved(blocked)
    assert is_solved(replace(blocked, unlimited=True))


def test_a_card_between_the_threes_is_out_of_reach():
    cards = {"stock": "QH TH JH", "foundations": f"KH 9H {OTHER_SUITS}"}
    state = drawn("KH", **cards, redeals="unlimited")
    assert is_solved(state)
    assert not is_solved(replace(state, draw=3))


def test_a_game_can_be_solved_from_any_point_on_the_way():
    state = deal(2)
    moves = solve(state).win
    for made in range(30, len(moves), 50):
        assert is_solved(play(state, moves[:made]))


def test_a_won_game_takes_no_moves():
    assert solve(klondike("", foundations=f"KH KH {OTHER_SUITS}")).win == []


def test_a_tiny_budget_finds_nothing():
    assert solve(deal(1), budget=10).win is None


@every_game
def test_a_lost_position_is_given_up_whatever_the_budget(options):
    state = drawn("2H 3H/4H", stock="9C 9D", foundations="AH", **options)
    assert solve(state, budget=10**12).win is None


def test_a_card_that_could_be_founded_is_held_back_for_its_twin():
    # Founding the lone queen would leave the other one lying on the jack that it needs.
    state = klondike("QH | JH/QH | KH | KH", foundations=f"JH TH {OTHER_SUITS}")
    assert str(solve(state).win[0]) == "t2-f"


def test_the_redeal_is_used_only_if_it_is_left():
    state = klondike("KH", waste="JH QH", foundations=f"KH TH {OTHER_SUITS}")
    assert not is_solved(state)
    assert is_solved(replace(state, redeals=1))


def test_cards_are_taken_back_only_where_that_is_allowed():
    state = klondike("JH/QH | KH", foundations=f"KH TH {OTHER_SUITS}")
    assert not is_solved(state)
    assert is_solved(replace(state, takeback=True))


@pytest.mark.parametrize("game", WINNABLE_DEALS)
@pytest.mark.parametrize("index", [0, -1])
def test_the_winnable_deals_are_winnable(game, index):
    deck = GAMES[game].numbered_deal(WINNABLE_DEALS[game][index])
    assert is_solved(GAMES[game].deal(deck, {"takeback": "off"}))
