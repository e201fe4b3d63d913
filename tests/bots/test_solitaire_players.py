from dataclasses import replace
from random import Random

import pytest

from games.bots import guesses
from games.bots.double_solitaire import (
    LEVELS,
    choose_move,
    hint,
    missed_play,
    playouts,
    winning_chance,
)
from games.rules.double_solitaire.state import MAX_SPLITS
from games.rules.moves import DRAW
from tests.bots.test_solitaire_positions import HOUSE_RULES, RULES, deal, game, position, seen

each_level = pytest.mark.parametrize("level", [level.value for level in LEVELS])


@pytest.fixture
def hasty(monkeypatch):
    """The least thought that still runs every line."""
    monkeypatch.setattr(playouts, "MAX_ROUNDS", 1)
    monkeypatch.setattr(guesses, "MAX_PLAYOUTS", 3)


def computer(level):
    luck = Random(0)
    return lambda state: choose_move(seen(state), level, luck.getrandbits(32))


def with_unseen_cards_shuffled(state, luck):
    unseen = [seat for seat in (0, 1) if not state.turned_over[seat]]
    cards = [card for seat in unseen for card in state.stocks[seat]]
    luck.shuffle(cards)
    stocks = list(state.stocks)
    for seat in unseen:
        stocks[seat] = tuple(cards.pop() for _ in stocks[seat])
    return replace(state, stocks=tuple(stocks))


@each_level
@pytest.mark.parametrize("options", HOUSE_RULES, ids=str)
def test_games_are_legal_and_end_and_no_turn_goes_round_in_circles(hasty, level, options):
    fields = set()
    for state, move in game(deal(4, options), computer(level)):
        assert move in RULES.legal_moves(state)
        if not move.verb and move.target != "o":
            field = frozenset(state.field), state.aces
            assert field not in fields
            fields.add(field)


def test_unseen_cards_change_no_choice_hint_or_chance(hasty):
    def opinions(state):
        view = seen(state)
        moves = [choose_move(view, level.value, seed=7) for level in LEVELS]
        return moves, hint(view), missed_play(view, DRAW), winning_chance(view, seed=7)

    luck = Random(5)
    states = [state for state, _ in game(deal(5), computer("medium"))]
    for state in states[:120:3]:
        assert opinions(with_unseen_cards_shuffled(state, luck)) == opinions(state)


@pytest.mark.parametrize(("level", "misses"), [("easy", True), ("medium", False), ("hard", False)])
def test_only_easy_misses_plays_in_free_games(hasty, level, misses):
    moves = game(deal(6, {"plays": "free", "loading": "both"}), computer(level))
    missed = [play.move for state, move in moves if (play := missed_play(seen(state), move))]

    assert bool(missed) == misses
    assert any(move.source == "h" for move in missed) == misses


@each_level
def test_the_limit_on_splits_is_kept(level):
    state = position("7C,6H 7S KD KH", aces=(6, 0, 0, 0), splits=MAX_SPLITS)

    assert choose_move(seen(state), level, seed=0) == DRAW


def test_a_forced_move_takes_no_playouts(monkeypatch):
    monkeypatch.delattr(playouts, "play_out")

    assert choose_move(seen(position("KC KD KH KS")), "hard", seed=0) == DRAW


def test_hard_declines_a_split_that_would_lose():
    # With best play from here, freeing the J♦ loses and drawing wins.
    state = position(
        "JH QD,JS KC,QH,JC,TH,9C KH,QC,JD,TC,9H,8C",
        stock="KS",
        discards="QS",
        theirs="TS 7C",
        their_discards="KD",
        aces=(6, 10, 8, 9),
    )

    assert str(choose_move(seen(state), "medium", seed=0)) == "t4-t1x3"
    assert choose_move(seen(state), "hard", seed=0) == DRAW


@pytest.mark.parametrize(
    ("stock", "theirs", "chance"),
    [("", "5D 6D", 1), ("5C", "5D 6D", 1), ("5C 6C", "5D 6D", 0.5), ("5C 6C", "5D", 0)],
)
def test_a_finished_game_has_a_certain_result(stock, theirs, chance):
    state = position("KC KD KH KS", stock=stock, theirs=theirs, strict=False, idle_turns=4)

    assert RULES.outcome(state)
    assert winning_chance(RULES.view(state, 0), seed=0) == chance


@pytest.mark.parametrize("turn", [0, 1])
def test_the_chance_is_the_viewers_whoever_is_to_move(turn):
    state = position("- - KH KS", stock="KC", theirs="KD", aces=(12, 12, 12, 12), turn=turn)

    chances = [winning_chance(RULES.view(state, seat), seed=0) for seat in (0, 1, None)]

    assert chances == [1 - turn, turn, 1 - turn]


def test_a_fresh_deal_is_anybodys_game():
    assert 0.3 < winning_chance(RULES.view(deal(7), None), seed=0) < 0.7
