"""Klondike for Two's computer players, coach and review."""

from dataclasses import replace
from random import Random

import pytest

from games.bots import guesses, klondike_for_two
from games.bots.double_solitaire.bits import BIT
from games.bots.klondike_for_two.table import Table
from games.rules import GAMES
from games.rules.moves import DRAW
from tests.rules import drawn

RULES = GAMES["klondike-for-two"]
LEVELS = [level.value for level in klondike_for_two.LEVELS]


def seen(state):
    return RULES.view(state, state.turn)


def game(seed, player):
    """Each state with the move made in it."""
    state = RULES.deal(RULES.shuffled(Random(seed)))
    while not RULES.outcome(state):
        yield state, (move := player(state))
        state = RULES.apply(state, move)


def computer(level):
    luck = Random(0)
    return lambda state: klondike_for_two.choose_move(seen(state), level, luck.getrandbits(32))


def advice(state):
    found = klondike_for_two.hint(seen(state))
    return str(found.move), found.reason


def with_unseen_cards_shuffled(state, luck):
    face_down, stocks = [], []
    for piles, stock, known in zip(state.face_down, state.stocks, state.turned_over, strict=True):
        cards = [card for pile in (*piles, () if known else stock) for card in pile]
        luck.shuffle(cards)
        face_down.append(tuple(tuple(cards.pop() for _ in pile) for pile in piles))
        stocks.append(stock if known else tuple(cards))
    return replace(state, face_down=tuple(face_down), stocks=tuple(stocks))


def table_of(state):
    """From the first seat, with the true order of the unseen cards."""
    table = Table.of(RULES.view(state, 0))
    for side, piles, stock in zip(table.sides, state.face_down, state.stocks, strict=True):
        unseen = [card for pile in piles for card in pile][::-1]
        order = unseen if side.knows_stock else [*stock, *unseen]
        side.deal_unseen([BIT[card] for card in order])
    return table


def comparable(table):
    """A finished suit leaves harmless bits beyond the deck, and an empty stock hides nothing."""
    sides = tuple(replace(s, knows_stock=s.knows_stock and bool(s.stock)) for s in table.sides)
    return replace(table, sides=sides, due=table.due % 2**52, due_twice=table.due_twice % 2**52)


@pytest.mark.parametrize("seed", range(6))
def test_a_game_runs_the_same_on_the_bots_table_as_by_the_rules(seed):
    luck, eager = Random(seed), computer("medium")

    def player(state):
        return luck.choice(RULES.legal_moves(state)) if luck.random() < 0.2 else eager(state)

    for state, move in game(seed, player):
        table, after = table_of(state), RULES.apply(state, move)
        assert not table.is_over()
        assert table.move(table.play(move)) == move
        table.make(table.play(move))
        assert comparable(table) == table_of(after)
    assert table.is_over()
    assert guesses.points(table) == {0: 1, 1: 0, None: 0.5}[RULES.outcome(after).winner]


@pytest.mark.parametrize("level", LEVELS)
def test_no_turn_goes_round_in_circles(level):
    for seed in range(3):
        tables = [
            (state.face_up, state.foundations, state.turn)
            for state, move in game(seed, computer(level))
            if not move.verb
        ]
        assert len(set(tables)) == len(tables) > 10


def test_unseen_cards_change_no_choice_hint_or_chance(monkeypatch):
    def opinions(state):
        view = seen(state)
        moves = [klondike_for_two.choose_move(view, level, 7) for level in LEVELS]
        results = klondike_for_two.trials(view, [*klondike_for_two.rivals(view, None)], 7, rounds=1)
        return moves, klondike_for_two.hint(view), results, klondike_for_two.winning_chance(view, 7)

    monkeypatch.setattr(guesses, "MAX_PLAYOUTS", 3)
    luck = Random(5)
    for state, _ in list(game(5, computer("medium")))[::9]:
        assert opinions(with_unseen_cards_shuffled(state, luck)) == opinions(state)


@pytest.mark.parametrize(("level", "misses"), [("easy", True), ("medium", False)])
def test_only_easy_overlooks_plays(level, misses):
    moves = game(6, computer(level))
    assert any(move.verb and not seen(state).due[0].verb for state, move in moves) == misses


def with_foundations(state, *scorers):
    """Clubs only: who played each card of their two foundations."""
    return replace(state, foundations=(*scorers, *state.foundations[2:]))


def test_in_the_lead_hard_keeps_back_a_card_that_the_opponent_needs():
    # Their 2♣ went on the first foundation, and then the mover's 3♣ and 4♣.
    state = with_foundations(drawn.for_two("2C", "3C", stock="9D"), (0, 1, 0, 0), (1,))

    assert str(klondike_for_two.choose_move(seen(state), "medium", 0)) == "t1-f"
    assert klondike_for_two.choose_move(seen(state), "hard", 0) == DRAW
    assert advice(state)[1] == (
        "Turn a card. While you lead, keep the 2♣ off the foundations: "
        "your opponent's 3♣ can't go up without it."
    )
    assert advice(with_foundations(state, (0, 1, 0), (1,)))[0] == "t1-f"  # the scores are level


@pytest.mark.parametrize(("plays_up_to", "reason"), [(104, "blocked"), (2, "idle")])
def test_the_coach_ends_the_turn_just_when_that_wins(plays_up_to, reason):
    def player(state):
        return eager(state) if sum(RULES.points(state)) <= plays_up_to else state.stock_move

    eager, endings = computer("medium"), set()
    for state, _ in (each for seed in range(5) for each in game(seed, player)):
        stopped = state
        while stopped.turn == state.turn:
            stopped = RULES.apply(stopped, stopped.stock_move)
        outcome, (move, why) = RULES.outcome(stopped), advice(state)
        wins = bool(outcome) and outcome.winner == state.turn
        assert why.endswith("the match is yours.") == wins
        if wins:
            assert move == str(state.stock_move)
            endings.add(outcome.reason)
    assert reason in endings


@pytest.mark.parametrize(
    ("state", "move", "reason"),
    [
        (drawn.for_two("AH"), "t1-f", "Play the A♥ to a foundation. That scores a point."),
        (
            drawn.for_two("2C/7S | 8H | 3C 4C/7C"),
            "t3-t2",
            "Move the 7♣ on to the 8♥. That turns up a face-down card.",
        ),
        (
            drawn.for_two("8H", hand="7S"),
            "h-t1",
            "Play the 7♠ on to the 8♥. That way your turn goes on.",
        ),
        (
            drawn.for_two("8H", discards="7S"),
            "w-t1",
            "Play the 7♠ on to the 8♥. That takes it out of your discards.",
        ),
        (
            drawn.for_two("8H 7S | 8D", foundations="7H"),
            "t1-t2",
            "Move the 7♠ on to the 8♦. That frees the 8♥ for a foundation.",
        ),
        (
            drawn.for_two("7S | 8H | 2C | 2D | 2H | 2S | 4C", hand="KH"),
            "t1-t2",
            "Move the 7♠ on to the 8♥. That makes a space for the K♥.",
        ),
        (
            drawn.for_two("7S | 8H | 2C | 2D | 2H | 2S | 4C"),
            "draw",
            "Turn a card. Leave the 7♠ where it is until a king needs its space.",
        ),
        (drawn.for_two("8H", hand="2C"), "discard", "Discard the 2♣. It doesn't fit anywhere."),
        (drawn.for_two("8H"), "draw", "Turn a card. There is nothing useful to play."),
    ],
)
def test_the_coach_says_why(state, move, reason):
    assert advice(replace(state, moves_made=1)) == (move, reason)


def test_every_legal_move_has_an_order_and_the_coach_gives_a_legal_one():
    orders = set()
    for seed in range(4):
        for state, _ in game(seed, computer("medium")):
            view = seen(state)
            assert klondike_for_two.hint(view).move in view.offers
            orders |= {klondike_for_two.explain_move(view, move).split()[0] for move in view.offers}
    assert orders == {"Turn", "Discard", "Play", "Move", "Pass."}


def test_the_coach_says_nothing_out_of_turn():
    assert klondike_for_two.hint(RULES.view(drawn.for_two("AH"), 1)) is None


def test_the_chance_is_the_viewers():
    *_, (last, _) = game(1, computer("medium"))
    leader = int(last.score(1) > last.score(0))

    assert klondike_for_two.winning_chance(RULES.view(last, leader), 0) > 0.9
    assert klondike_for_two.winning_chance(RULES.view(last, 1 - leader), 0) < 0.1
