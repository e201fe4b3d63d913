from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from games.bots.klondike import hint, hints
from tests.bots.test_klondike_positions import RULES, deal, wander
from tests.rules.drawn import klondike

either_option = pytest.mark.parametrize("takeback", ["off", "on"])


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


def with_unseen_cards_shuffled(state, random):
    unseen = [card for pile in state.face_down for card in pile]
    unseen += state.stock if state.redeals else ()
    cards = iter(random.sample(unseen, len(unseen)))
    face_down = tuple(tuple(islice(cards, len(pile))) for pile in state.face_down)
    return replace(state, face_down=face_down, stock=tuple(cards) or state.stock)


@either_option
def test_changing_unseen_cards_never_changes_a_hint(takeback):
    random = Random(1)
    for state in follow(deal(1, takeback))[::3]:
        assert advice(with_unseen_cards_shuffled(state, random)) == advice(state)


@either_option
def test_hints_win_most_games(takeback):
    ends = [follow(deal(number, takeback))[-1] for number in range(2, 5)]
    assert sum(RULES.outcome(end) is not None for end in ends) >= 2


@either_option
@pytest.mark.parametrize("moves", [60, 200, 350, 600])
def test_from_a_random_position_hints_end_in_a_win_or_at_a_dead_end(takeback, moves):
    *_, state = wander(deal(moves, takeback), seed=moves, moves=moves)
    end = follow(state)[-1]
    assert RULES.outcome(end) or RULES.is_dead_end(end)


@pytest.mark.parametrize("positions", [2, 5, 12])
def test_hints_do_not_circle_when_their_search_is_cut_short(monkeypatch, positions):
    monkeypatch.setattr(hints, "ENOUGH_POSITIONS", positions)
    monkeypatch.setattr(hints, "MAX_POSITIONS", 2 * positions)
    follow(deal(positions, "on"))


@pytest.mark.parametrize(
    ("state", "move", "reason"),
    [
        (
            klondike("2C/7S | 8H"),
            "t1-t2",
            "Move the 7♠ on to the 8♥ to turn up a face-down card.",
        ),
        (
            klondike("2C/KS QH"),
            "t1-t2x2",
            "Move the K♠ into a space to turn up a face-down card.",
        ),
        (klondike("9S | TH"), "t1-t2", "Move the 9♠ on to the 10♥ to make a space."),
        (klondike("2S AH"), "t1-f", "Play the A♥ to a foundation: no pile will need it."),
        (
            klondike("8H", waste="QC 7S"),
            "w-t1",
            "Play the 7♠ on to the 8♥ to uncover the Q♣ in the waste.",
        ),
        (klondike("8H", waste="7S"), "w-t1", "Play the 7♠ on to the 8♥ to clear the waste."),
        (
            klondike("6S 5H", foundations="4H"),
            "t1-f",
            "Play the 5♥ to a foundation while it is free to go.",
        ),
        (
            klondike("6S 5H | 9C/5D", foundations="4H"),
            "t1-f",
            "Play the 5♥ to a foundation, as a step towards turning up the card under the 5♦.",
        ),
        (
            klondike("6S", waste="4C", foundations="5H", takeback=True),
            "f5H-t1",
            "Take the 5♥ back on to the 6♠, as a step towards playing the 4♣ from the waste.",
        ),
        (klondike("8H", stock="2C"), "draw", "Turn a card: there is no other move."),
        (
            klondike("8H 7S | 8D", waste="2C", redeals=1),
            "redeal",
            "Redeal: no other move looks better for now.",
        ),
    ],
)
def test_a_hint_says_why(state, move, reason):
    assert advice(state) == (move, reason)


def test_a_split_is_suggested_when_it_frees_a_card():
    state = klondike("9C 8H 7S | 9S 8D", foundations="7H")
    assert advice(state) == ("t1-t2", "Move the 7♠ on to the 8♦ to free the 8♥ for a foundation.")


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
