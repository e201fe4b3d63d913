import pytest

from games.rules import Card, UnreadableMove
from games.rules.deals import parse_deal_number
from games.rules.moves import USUAL_NOTATION


@pytest.mark.parametrize(
    ("typed", "meant"),
    [(" DRAW\r\n", "draw"), ("T3 - T1 X4", "t3-t1x4"), ("f5h-t3", "f5H-t3"), ("f10D-t1", "fTD-t1")],
)
def test_case_and_spaces_mean_nothing_in_a_move(typed, meant):
    assert str(USUAL_NOTATION.parse(typed)) == meant


@pytest.mark.parametrize(
    "text", ["", "t1", "t0-f", "t1-t2x1", "t1-t2x14", "f-t1", "t1-f\0", "t١-f"]
)
def test_other_text_is_unreadable(text):
    with pytest.raises(UnreadableMove):
        USUAL_NOTATION.parse(text)


def test_a_card_is_written_printed_and_spoken():
    card = Card.parse(" 10h ")
    assert (str(card), card.label, card.name) == ("TH", "10♥", "10 of hearts")
    with pytest.raises(ValueError, match="not a card"):
        Card.parse("1H")


@pytest.mark.parametrize(
    "typed",
    ["32000", " #32000 ", "32,000", "32 000", "32.000", "32\u202f000", "# 32'000", "３２０００"],
)
def test_a_deal_number_is_read_as_people_type_it(typed):
    assert parse_deal_number(typed) == 32000


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("0", "start at 1"),
        ("9" * 19, "18 digits"),
        ("ten", "whole"),
        ("-4", "whole"),
        ("1.5", "whole"),
    ],
)
def test_a_bad_deal_number_names_its_cause(typed, cause):
    with pytest.raises(ValueError, match=cause):
        parse_deal_number(typed)
