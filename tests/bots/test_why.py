"""A moment's reason, and the arrow that must not lead to one."""

import pytest

from games.bots.catalogue import BOTS
from games.bots.klondike_for_two import habits
from games.bots.klondike_for_two.table import Table
from games.bots.why import why_better
from games.rules import GAMES
from games.words import in_turn
from tests import vectors
from tests.rules.drawn import klondike, solitaire

SOLITAIRE = GAMES["double-solitaire"]
SPLIT = solitaire("JD TC | JH | 4C | 6S", hand="KS", stock="2C 3C", aces="TD")


def why(game, state, made, better):
    rules, bots = GAMES[game], BOTS[game]
    moves = map(rules.parse_move, (made, better))
    found = why_better(rules, state, *moves, bots.hint, None, bots.reviewer.own_words)
    return in_turn(*found.reasons), " ".join(map(str, found.line))


def test_a_split_is_explained_by_what_it_frees_and_shown_no_further():
    assert why("double-solitaire", SPLIT, "discard", "t1-t2") == (
        "That frees the J♦ for the aces. It also opens a space for the K♠.",
        "t1-t2 t1-f h-t1",
    )


@pytest.mark.parametrize("under", ["AC", "KD"])
def test_a_reason_stops_at_the_first_unseen_card(under):
    state = klondike(f"8H | {under}/7C", waste="7S", stock="9C", redeals=1)
    assert why("double-klondike", state, "w-t1", "t2-t1") == (
        "That turns up the card under the 7♣.",
        "t2-t1",
    )


def test_what_both_lines_come_to_is_no_reason():
    state = klondike("8H | 9D | 5C 4D", waste="8S 7S", stock="KC", redeals=1)
    assert "7♠" not in why("double-klondike", state, "w-t1", "w-t1")[0]
    assert why("double-klondike", state, "w-t1", "draw")[0] == "That keeps the 8♥ free to build on."


def test_the_arrow_points_at_a_split_that_frees_a_card_and_not_at_the_discards():
    assert [str(move) for move in SOLITAIRE.view(SPLIT, 0).due] == ["t1-t2"]
    assert SOLITAIRE.view(SPLIT, 0).prompt == "There is a useful play that you may make first."
    idle = solitaire("JD TC | JH | 4C | 6S", hand="KS", stock="2C 3C")
    assert [str(move) for move in SOLITAIRE.view(idle, 0).due] == ["discard"]


def test_in_klondike_for_two_no_arrow_is_on_a_play_that_the_coach_keeps_back():
    rules, bots, changed = GAMES["klondike-for-two"], BOTS["klondike-for-two"], 0
    for state in vectors.positions(vectors.GOING_OUT)[:-1]:
        view = rules.view(state, state.turn)
        arrows, table = bots.arrows(view), Table.of(view)
        changed += arrows != view.due
        assert set(arrows) <= set(view.offers)
        assert bool(arrows[0].verb) == bool(bots.hint(view).move.verb)
        for play in filter(None, map(table.play, arrows)):
            assert not habits.wastes_a_place(table, play)
    assert changed


def test_a_win_is_the_whole_reason():
    state = solitaire("9C | 9D | 9H |", hand="KD", stock="", strict=False, aces="QS QH")
    assert why("double-solitaire", state, "discard", "h-t4") == ("That wins the game.", "h-t4")


def test_what_can_still_be_done_after_the_move_made_is_only_a_matter_of_order():
    state = klondike("8H | 2C/7C", waste="KD", stock="9C 9D", redeals=1)
    assert (
        why("double-klondike", state, "draw", "t2-t1")[0]
        == "That shows you the card under the 7♣ before you decide."
    )
    state = klondike("8H | 7C", waste="2D", stock="9C 9D", redeals=1)
    assert "much the same" in why("double-klondike", state, "draw", "t2-t1")[0]


def test_a_play_that_needs_no_help_from_the_better_move_is_no_reason():
    state = solitaire("JD TC | JH | 9D | 6S", hand="5D", stock="2C 3C", strict=False, aces="TD")
    assert why("double-solitaire", state, "discard", "h-t4") == (
        "That gets rid of your 5♦.",
        "h-t4",
    )
