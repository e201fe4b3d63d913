import pytest

from games.rules import GAMES
from games.rules.cards import write_cards
from tests import vectors


def each(games):
    return pytest.mark.parametrize("vector", games, ids=lambda vector: vector["name"])


@each(
    vectors.SOLITAIRE
    + vectors.SHORT
    + vectors.KLONDIKE
    + vectors.KLONDIKE_STOCK
    + vectors.ONE_DECK
    + vectors.FOR_TWO
    + vectors.RUSH
)
def test_the_legal_moves_and_the_result_match(vector):
    rules = GAMES[vector["game"]]
    states = vectors.positions(vector)

    assert [" ".join(sorted(map(str, rules.legal_moves(s)))) for s in states] == vector["legal"]
    outcome = rules.outcome(states[-1])
    winners = {"p1": 0, "won": 0, "p2": 1, "p3": 2, "p4": 3, "draw": None, None: "open"}
    assert (outcome.winner if outcome else "open") == winners[vector["result"]]


@each(vectors.KLONDIKE + vectors.KLONDIKE_STOCK + vectors.ONE_DECK)
def test_the_deal_number_gives_the_deck(vector):
    assert write_cards(GAMES[vector["game"]].numbered_deal(vector["deal"])) == vector["deck"]


@each(vectors.KLONDIKE)
def test_dead_ends_match(vector):
    assert GAMES[vector["game"]].is_dead_end(vectors.positions(vector)[-1]) == vector["dead_end"]
