from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from games.bots.klondike import trials
from games.bots.klondike.players import beginner, steady
from games.bots.klondike.position import read_all
from games.bots.klondike.tryouts import guess
from games.rules import Move
from games.rules.cards import DECK, suit_up_to
from games.rules.klondike.state import foundation_suits
from tests.bots.test_klondike_positions import (
    RULES,
    deal,
    drawn,
    every_game,
    every_stock,
    wander,
    with_unseen_cards_shuffled,
)

OTHER_SUITS = "KC KC KD KD KS KS"


def cards_of(state):
    founded = map(suit_up_to, foundation_suits(2), state.foundations)
    piles = (*state.face_down, *state.face_up, state.stock, state.waste, *founded)
    return Counter(card for pile in piles for card in pile)


@every_game
def test_a_guess_looks_the_same_and_holds_both_decks(options):
    for state in list(wander(deal(1, **options), seed=1, moves=400))[::10]:
        view = RULES.view(state, 0)
        guessed = guess(view, Random(1))
        assert RULES.view(guessed, 0) == view
        assert cards_of(guessed) == Counter(DECK * 2)


@every_stock
@pytest.mark.parametrize("player", [lambda: steady, lambda: beginner(Random(1))])
def test_the_quick_players_never_peek(options, player):
    random = Random(2)
    for state in list(wander(deal(2, **options), seed=2, moves=300))[::3]:
        shuffled = with_unseen_cards_shuffled(state, random)
        assert player()(*read_all(shuffled)) == player()(*read_all(state))


@every_game
def test_every_legal_move_can_be_tried(options):
    *_, state = wander(deal(3, **options), seed=3, moves=120)
    view = RULES.view(state, 0)
    results = trials(view, [None, *view.offers], seed=1, rounds=2)
    assert [len(row) for row in results] == [2] * (1 + len(view.offers))


def test_a_round_uses_one_guess_for_every_move_and_a_seed_decides_the_guesses():
    view = RULES.view(deal(4), 0)
    first, second = trials(view, [None, None], seed=1, rounds=12)
    assert set(first) == {0.0, 1.0}
    assert [first] == [second] == trials(view, [None], seed=1, rounds=12)
    assert [first] != trials(view, [None], seed=2, rounds=12)


def test_a_move_that_throws_the_game_away_loses_every_round():
    # Founding the lone queen leaves the other one lying on the jack that it needs.
    state = drawn("QH | JH/QH | KH | KH", foundations=f"JH TH {OTHER_SUITS}")
    moves = [Move("t1", "f"), Move("t2", "f")]
    assert trials(RULES.view(state, 0), moves, seed=1, rounds=2) == [[0.0, 0.0], [1.0, 1.0]]


def test_a_game_that_is_over_stays_as_it_is():
    won = drawn("", foundations=f"KH KH {OTHER_SUITS}")
    dead = replace(drawn("JH/QH | KH", foundations=f"KH TH {OTHER_SUITS}"), unlimited=True)
    assert trials(RULES.view(won, 0), [None], seed=1, rounds=1) == [[1.0]]
    assert trials(RULES.view(dead, 0), [None], seed=1, rounds=1) == [[0.0]]
