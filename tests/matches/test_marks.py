"""What the board shows without words: where a tap goes, what is next, and what has changed."""

import pytest

from tests import vectors
from tests.helpers import begin, client_of, html, klondike, make, opening, set_position, text, url
from tests.rules import drawn


def board(user, match):
    return html(client_of(user).get(url("board", match)))


def marked(page, selector):
    return [each.get("data-card") or each["data-pile"] for each in page.select(selector)]


@pytest.mark.parametrize(
    ("piles", "foundations", "goes_to"),
    [
        ("8D | 9S", "", "t2"),
        ("8D | 9S | 9C", "", "t2"),  # it can move between them later
        ("2C / KD", "", "t2"),  # the first space
        ("8D", "7D", "f3"),
        ("8D | 9S", "7D", None),  # a black seven may need it
        ("AD | 2S", "", "f3"),  # nothing can need an ace
        ("8D | 9H", "", None),
    ],
)
def test_a_tap_in_klondike_moves_a_card_with_no_real_choice(ann, piles, foundations, goes_to):
    match = set_position(klondike(ann), drawn.klondike(piles, foundations=foundations, stock="5C"))
    assert board(ann, match).select_one("#pile-t1 button.card").get("data-tap") == goes_to


@pytest.mark.parametrize(
    ("field", "hand", "goes_to", "comes_next"),
    [
        ("9S | KD | 5C | 5D", "8D", "t1", ["8D"]),
        ("KS | | | 5D", "8D", "t2", ["8D"]),
        ("9S | | KD | 5D", "8D", None, ["8D"]),
        ("9S | 9C | KD | 5D", "8D", None, ["8D"]),  # which nine stays open matters to both
        ("KS | KD | 5C | 5D", "8D", "w", ["w"]),
        ("AS | KD | 5C | 5D", "8D", None, ["AS"]),  # the discard must wait
    ],
)
def test_the_turned_card(match, ann, field, hand, goes_to, comes_next):
    page = board(ann, set_position(match, drawn.solitaire(field, hand=hand)))
    assert page.select_one("#pile-h .card").get("data-tap") == goes_to
    assert marked(page, "[data-next]") == comes_next
    discards = page.select("[name=move][value=discard]:not([hidden], [disabled])")
    assert len(discards) == (2 if comes_next == ["w"] else 0)


def test_the_stock_is_next_only_for_the_player_who_may_turn_it(match, ann, bob):
    assert marked(board(ann, match), "[data-next]") == ["AH"]
    assert not board(ann, match).select(".tap:not([hidden])")
    make(match, "t1-f")
    assert [marked(board(each, match), "[data-next]") for each in (ann, bob)] == [["s"], []]


@pytest.mark.parametrize(("piles", "comes_next"), [("8D | 9H", ["s"]), ("8D | 9S", [])])
def test_klondike_points_to_the_stock_when_nothing_else_moves(ann, piles, comes_next):
    match = set_position(klondike(ann), drawn.klondike(piles, stock="5C"))
    assert marked(board(ann, match), "[data-next]") == comes_next


@pytest.mark.parametrize("moves", ["", "draw", "draw discard draw discard"])
def test_free_play_gives_nothing_away(ann, bob, moves):
    match = make(begin(ann, bob, options={"plays": "free"}), moves)
    page = board(ann, match)
    assert page.select(".tap:not([hidden])")
    assert not page.select("[data-next], [data-tap], .toolbar .primary")


def test_changed_cards_stay_marked_until_the_player_acts(match, ann):
    make(match, opening(vectors.EXAMPLE, 11))
    client_of(ann).post(url("presence", match), {"here": "yes", "ply": 11})
    assert sorted(marked(board(ann, match), ".changed")) == ["5S", "AC"]
    assert marked(board(ann, make(match, "draw")), ".changed") == []


def test_a_move_that_was_undone_marks_nothing(match, bob):
    assert marked(board(bob, make(match, "t1-f")), ".changed") == ["AH"]
    assert marked(board(bob, make(match, "undo")), ".changed") == []


def test_a_change_older_than_the_log_is_marked_too(match, ann, bob):
    set_position(match, drawn.solitaire("AS | 9S 8D | 9C | KD"))
    make(match, "t1-f " + "t2-t3 t3-t2 " * 9)
    assert sorted(marked(board(bob, match), ".changed")) == ["8D", "AS"]


def test_missed_moves_come_as_positions_and_only_to_a_player(match, ann, bob):
    make(match, opening(vectors.EXAMPLE, 11))
    frames = html(client_of(ann).get(url("missed", match))).select("section")
    assert [each.get("data-entry") for each in frames] == [None, "draw", "h-f", "draw", "discard"]
    assert [marked(each, "#pile-h .card") for each in frames] == [[], ["AC"], [], ["5S"], []]
    later = client_of(ann).get(f"{url('missed', match)}?since=10")
    assert len(html(later).select("section")) == 2
    for user, since in [(bob, 0), (ann, 11), (ann, 10**30)]:
        assert client_of(user).get(f"{url('missed', match)}?since={since}").status_code == 204


def test_klondike_keeps_its_words_for_screen_readers(ann):
    response = client_of(ann).get(url("board", make(klondike(ann), "draw")))
    assert text(response, ".status").split()[:-1] == ["1", "move"]
    assert "Rules" not in text(response, "#board")
    assert html(response).select_one(".prompt")["aria-description"].startswith("Move a card")
