"""What a review tells, and what it keeps quiet about."""

from dataclasses import replace
from random import Random

import pytest

from games.bots import moments
from games.bots.catalogue import BOTS, Judge
from games.bots.double_solitaire.table import Table
from games.bots.line import Line
from games.bots.review import Review
from games.rules import GAMES
from tests import vectors
from tests.rules import drawn

RULES, REVIEWER = GAMES["double-solitaire"], BOTS["double-solitaire"].reviewer


def line_of(start, moves):
    return Line(RULES, start, tuple(map(RULES.parse_move, moves.split())))


def told(line, judge=REVIEWER.judge):
    steps = list(range(len(line.moves)))
    work, found = Review(line, 0, steps, replace(REVIEWER, judge=judge, chart_points=1), None), {}
    while "moments" not in found:
        found = work.advance(found)
    return found["moments"]


def test_passing_up_the_winning_play_is_told_with_that_play():
    state = drawn.solitaire("9C|9D|9H|", hand="KD", stock="", strict=False, aces="QS QH")
    (moment,) = told(line_of(state, "discard"))
    assert (moment["kind"], moment["better"], moment["could"]) == ("choice", "h-t4", 100)
    assert moment["did"] < 50


def test_a_move_that_was_put_right_in_the_same_turn_cost_nothing():
    whole = line_of(vectors.positions(vectors.EXAMPLE)[0], vectors.EXAMPLE["moves"])
    judge, seat = REVIEWER.judge, whole.mover(261)
    rivals = judge.rivals(whole.view(261, seat), whole.moves[261])
    slips = (moments.suspect("choice", 261, seat, str(rival)) for rival in rivals)
    slip = max((moments.weigh(each, whole, judge, 0) for each in slips), key=lambda m: m["lead"])
    assert slip["lead"] == judge.rounds
    assert not moments.weigh(slip, whole, judge, moments.FINAL)["is_clear"]


def test_noise_alone_is_almost_never_told():
    def tosses(view, moves, seed, rounds):
        luck = Random(f"{seed} {view} {moves}")
        return [[float(luck.random() < 0.5) for _ in range(rounds)] for _ in moves]

    judge = Judge(lambda view, made: dict.fromkeys(set(view.offers) - {made}, 0), tosses, rounds=16)
    games = [vector for vector in vectors.SOLITAIRE if vector["options"]["plays"] == "strict"]
    lines = [line_of(vectors.positions(game)[0], game["moves"]) for game in games]
    assert len(lines) >= 5
    assert sum(len(told(line, judge)) for line in lines) <= 2


def test_luck_is_looked_for_only_in_cards_that_nobody_had_seen():
    line = line_of(vectors.positions(vectors.EXAMPLE)[0], vectors.EXAMPLE["moves"])
    last = len(line.moves)
    turned = moments.cards_turned(line, [0, last], [50, 100])
    assert {str(line.moves[each["step"]]) for each in turned} == {"draw"}
    assert len(turned) == 48 < vectors.EXAMPLE["moves"].count("draw")


@pytest.mark.parametrize("vector", vectors.SOLITAIRE[::3], ids=lambda vector: vector["name"])
def test_any_legal_move_can_be_tried_and_put_into_words(vector):
    for state in vectors.positions(vector)[:-1:3]:
        view = RULES.view(state, state.turn)
        for move in RULES.legal_moves(state):
            table = Table.of(view)
            assert table.move(table.play(move)) == move
            table.make(table.play(move))
            assert table.field == Table.of(RULES.view(RULES.apply(state, move), state.turn)).field
            assert BOTS[RULES.key].explain(view, move).endswith(".")


def test_in_patience_a_move_is_weighed_against_every_other_that_gets_somewhere():
    rules, judge = GAMES["double-klondike"], BOTS["double-klondike"].reviewer.judge
    state = drawn.klondike("8H | 2C/7C | 8D 7S | 6S", waste="7S", stock="KD", foundations="6S")
    rivals = judge.rivals(rules.view(state, 0), rules.parse_move("w-t1"))
    assert {str(move) for move in rivals} >= {"draw", "t2-t1", "w-f"}
    assert rules.parse_move("w-t1") not in rivals
