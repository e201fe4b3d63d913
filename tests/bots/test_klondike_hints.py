from dataclasses import replace
from random import Random

import pytest

from games.bots.klondike import digs, explain_move, hint, plans
from games.rules.moves import DRAW
from tests.bots.test_klondike_positions import (
    RULES,
    deal,
    drawn,
    every_game,
    every_stock,
    wander,
    with_unseen_cards_shuffled,
)
from tests.bots.test_klondike_proofs import klondike as one_deck
from tests.rules.drawn import klondike

THREES = {"draw": "three", "redeals": "unlimited"}


def advice(state):
    found = hint(RULES.view(state, 0))
    return found and (str(found.move), found.reason)


def follow(state):
    """The states that hints lead through. An illegal hint or a circle fails the test."""
    seen = {state: None}
    while found := hint(RULES.view(state, 0)):
        state = RULES.apply(state, found.move)
        assert state not in seen
        seen[state] = None
    return list(seen)


@every_game
def test_changing_unseen_cards_never_changes_a_hint(options):
    random = Random(1)
    for state in follow(deal(1, **options))[::7]:
        assert advice(with_unseen_cards_shuffled(state, random)) == advice(state)


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"takeback": "on"}, THREES])
def test_hints_win_most_games(options):
    ends = [follow(deal(number, **options))[-1] for number in range(2, 22)]
    assert sum(RULES.outcome(end) is not None for end in ends) >= 15


@every_game
@pytest.mark.parametrize(
    "moves", [250, *(pytest.param(moves, marks=pytest.mark.slow) for moves in range(30, 700, 60))]
)
def test_from_a_random_position_hints_end_in_a_win_or_at_a_dead_end(options, moves):
    *_, state = wander(deal(moves, **options), seed=moves, moves=moves)
    end = follow(state)[-1]
    assert RULES.outcome(end) or RULES.is_dead_end(end)


@every_stock
@pytest.mark.parametrize("positions", [2, pytest.param(12, marks=pytest.mark.slow)])
def test_hints_do_not_circle_when_their_search_is_cut_short(monkeypatch, options, positions):
    monkeypatch.setattr(plans, "ENOUGH_POSITIONS", positions)
    monkeypatch.setattr(plans, "MAX_POSITIONS", 2 * positions)
    follow(deal(positions, **options, takeback="on"))


@pytest.mark.parametrize(
    ("state", "move", "reason"),
    [
        (
            klondike("2C/7S | 8H"),
            "t1-t2",
            "Move the 7♠ on to the 8♥. That turns up a face-down card.",
        ),
        (
            klondike("2C/KS QH"),
            "t1-t2x2",
            "Move the K♠ into a space. That turns up a face-down card.",
        ),
        (klondike("9S | TH"), "t1-t2", "Move the 9♠ on to the 10♥. That makes a space."),
        (klondike("2S AH"), "t1-f", "Play the A♥ to a foundation. No pile will need it."),
        (
            klondike("8H", waste="QC 7S"),
            "w-t1",
            "Play the 7♠ on to the 8♥. That uncovers the Q♣ in the waste.",
        ),
        (klondike("8H", waste="7S"), "w-t1", "Play the 7♠ on to the 8♥. That clears the waste."),
        (
            klondike("6S 5H", foundations="4H"),
            "t1-f",
            "Play the 5♥ to a foundation. It is free to go now.",
        ),
        (
            klondike("6S 5H | 9C/5D", foundations="4H"),
            "t1-f",
            "Play the 5♥ to a foundation. That is a step towards turning up the card under the 5♦.",
        ),
        (
            klondike("6S", waste="4C", foundations="5H", takeback=True),
            "f5H-t1",
            "Take the 5♥ back on to the 6♠. That is a step towards playing the 4♣ from the waste.",
        ),
        (klondike("8H", stock="2C"), "draw", "Turn a card. There is no other move."),
        (
            klondike("8H 7S | 8D", waste="2C", redeals=1),
            "redeal",
            "Redeal. No other move looks better for now.",
        ),
        (
            drawn("8H", stock="2C 7S 9C 9D", **THREES),
            "draw",
            "Turn three cards. The 7♠ is on its way, and can be played.",
        ),
        (
            drawn("8H", waste="9C 9D 7S 2C", **THREES),
            "redeal",
            "Redeal. The 7♠ is on its way, and can be played.",
        ),
        (
            drawn("6S 5H", stock="5D", foundations="4H", **THREES),
            "t1-f",
            "Play the 5♥ to a foundation. That is a step towards playing the 5♦ when it comes up.",
        ),
    ],
)
def test_a_hint_says_why(state, move, reason):
    assert advice(state) == (move, reason)


def test_a_stock_that_goes_round_is_not_turned_for_a_card_that_never_comes_up():
    state = drawn("8H", stock="2C 9C 7S 9D", **THREES)
    assert advice(state) is None
    assert advice(replace(state, draw=1))[0] == "draw"
    assert advice(replace(state, redeals=1))[0] == "draw"  # the stock is yet to be seen


@every_game
def test_every_legal_move_has_an_order_that_names_its_card(options):
    for state in list(wander(deal(5, **options), seed=5, moves=300))[::5]:
        view = RULES.view(state, 0)
        for move in view.offers:
            order = explain_move(view, move)
            assert order.endswith(".")
            assert move.verb or order.values["card"] == state.lifted(move)[0]


@pytest.mark.parametrize(
    ("stock", "order"),
    [
        ("2C 3C 4C 5C", "Turn three cards."),
        ("2C 3C", "Turn the last two cards."),
        ("2C", "Turn a card."),
    ],
)
def test_the_order_to_draw_says_how_many_cards_will_turn(stock, order):
    assert explain_move(RULES.view(drawn("", stock=stock, **THREES), 0), DRAW) == order


def test_a_split_is_suggested_when_it_frees_a_card():
    state = klondike("9C 8H 7S | 9S 8D", foundations="7H")
    assert advice(state) == (
        "t1-t2",
        "Move the 7♠ on to the 8♦. That frees the 8♥ for a foundation.",
    )


def test_a_split_that_frees_nothing_is_no_useful_move():
    assert advice(klondike("9C 8H 7S | 9S 8D")) is None


def test_a_card_is_taken_back_only_where_that_is_allowed():
    state = klondike("6S | 9C/4C", foundations="5H")
    assert advice(state) is None
    assert advice(replace(state, takeback=True))[0] == "f5H-t1"


def test_a_card_taken_back_to_free_others_is_not_sent_straight_home():
    # The 9♥ holds the 8♣ while the 9♦ and the 10♦ go up.
    piles = "KC QD JC TD | KH QS JH TS 9D 8C | KD QC JD TC"
    state = klondike(piles, foundations="9H 8D", takeback=True)
    assert advice(state)[0] == "f9H-t3"
    assert sum(follow(state)[-1].foundations) > sum(state.foundations)


def test_the_remembered_stock_decides_between_plays():
    # The 6♥ will need the 7♠ in a pile, and the 8♠ will need it on a foundation.
    assert advice(klondike("8H", waste="7S", stock="6H", foundations="6S"))[0] == "w-t1"
    assert advice(klondike("8H", waste="7S", stock="8S", foundations="6S"))[0] == "w-f"


def test_a_won_game_needs_no_hint():
    assert advice(klondike("", foundations="KC KC KD KD KH KH KS KS", takeback=True)) is None


@pytest.mark.parametrize("draw", ["one", "three"])
def test_changing_unseen_cards_never_changes_a_dig(draw):
    random = Random(1)
    for state in follow(one_deck(50_001, draw=draw))[::7]:
        assert advice(with_unseen_cards_shuffled(state, random)) == advice(state)


@pytest.mark.parametrize("draw", ["one", "three"])
@pytest.mark.parametrize("positions", [3, pytest.param(30, marks=pytest.mark.slow)])
def test_digs_end_in_a_win_or_at_a_dead_end_when_cut_short(monkeypatch, draw, positions):
    monkeypatch.setattr(digs, "ENOUGH_POSITIONS", positions)
    monkeypatch.setattr(digs, "MAX_POSITIONS", 3 * positions)
    for number in range(1, 9):
        *_, state = wander(one_deck(number, draw=draw), seed=number, moves=10 * number)
        end = follow(state)[-1]
        assert RULES.outcome(end) or RULES.is_dead_end(end)


def test_at_draw_three_the_whole_stock_is_seen_before_the_threes_are_shifted():
    told = [advice(state) for state in follow(one_deck(50_002, draw="three"))[:-1]]
    first_pass = told[: [move for move, _ in told].index("redeal")]
    assert any("can wait until you have seen the whole stock" in why for _, why in first_pass)
    before_the_last_draw = first_pass[
        : max(n for n, (move, _) in enumerate(first_pass) if move == "draw")
    ]
    assert not any(move.startswith("w-") for move, _ in before_the_last_draw)


def test_a_step_that_a_dig_can_do_without_is_not_called_a_step_towards_it():
    states = follow(one_deck(860_042, draw="three"))
    at_once = [
        s
        for s in states[:-1]
        if any(
            RULES.describe(s, m).reveals and str(s.lifted(m)[0]) == "5C"
            for m in RULES.legal_moves(s)
            if not m.verb
        )
    ]
    said = " ".join(advice(state)[1] for state in at_once)
    assert "worth doing before you move the 5♣" in said
    assert "comes up after the redeal" in said
    assert "step towards turning up the card under the 5♣" not in said
