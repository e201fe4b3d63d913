import pytest

from games.bots.double_solitaire import hint, missed_play
from games.rules.moves import DISCARD, DRAW, USUAL_NOTATION
from tests.bots.test_solitaire_positions import HOUSE_RULES, RULES, deal, game, position, seen

KINGS = "KC KD KH KS"
SEVEN_OF_CLUBS_DUE = (6, 0, 0, 0)

HINTS = [
    (position(KINGS, hand="AS"), "h-f", "Your A♠ can go to the aces, leaving you one card fewer."),
    (
        position("KC - KH JS", discards="TH"),
        "w-t4",
        "Your 10♥ can go on the J♠, leaving you one card fewer.",
    ),
    (
        position("KC - KH KS", hand="5D", stock=""),
        "h-t2",
        "Your 5♦ can go in the empty space, which wins the game.",
    ),
    (
        position(KINGS, hand="5D", their_discards="6C", loading=1),
        "h-o",
        "Your 5♦ can go on your opponent's 6♣, which makes it their card.",
    ),
    (position("KC AD KH KS", hand="QD"), "t2-f", "The A♦ can go to the aces, which opens a space."),
    (
        position("KC 2C,AD KH KS"),
        "t2-f",
        "The A♦ can go to the aces, which uncovers the card below.",
    ),
    (
        position("7C KD KH KS", hand="6D", aces=SEVEN_OF_CLUBS_DUE),
        "h-t1",
        "Your 6♦ can go on the 7♣, leaving you one card fewer.",
    ),
    (
        position("QD,JC KC KH 4S"),
        "t1-t2x2",
        "Moving the Q♦ and what is on it over to the K♣ opens a space.",
    ),
    (
        position("7C,6H 7S KD KH", aces=SEVEN_OF_CLUBS_DUE),
        "t1-t2",
        "Moving the 6♥ over to the 7♠ frees the 7♣ for the aces.",
    ),
    (
        position("7C,6H - KD KH", aces=SEVEN_OF_CLUBS_DUE),
        "draw",
        "Turn a card, because any card can go in the empty space.",
    ),
    (position("7C,6H 7S KD KH"), "draw", "There is nothing useful to play, so turn a card."),
    (position(KINGS, hand="5D"), "discard", "Your 5♦ doesn't fit anywhere, so discard it."),
]


@pytest.mark.parametrize(("state", "move", "reason"), HINTS, ids=[row[2] for row in HINTS])
def test_a_hint_says_why(state, move, reason):
    advice = hint(seen(state))

    assert (str(advice.move), advice.reason) == (move, reason)


@pytest.mark.parametrize("options", HOUSE_RULES, ids=str)
def test_following_hints_ends_the_game(options):
    for seed in range(3):
        assert list(game(deal(seed, options), lambda state: hint(seen(state)).move))


@pytest.mark.parametrize(
    "view",
    [RULES.view(deal(0), 1), RULES.view(deal(0), None), seen(position("AC KD KH KS", stock=""))],
    ids=["the opponent's turn", "a watcher", "game over"],
)
def test_there_is_no_advice_without_a_move_to_make(view):
    assert hint(view) is None
    assert missed_play(view, DRAW) is None


@pytest.mark.parametrize(
    ("state", "move", "missed"),
    [
        (position(KINGS, hand="QD", strict=False), DISCARD, "h-t1"),
        (position(KINGS, discards="AD", strict=False), DRAW, "w-f"),
        (position("KC QD KH KD", strict=False), DRAW, "t2-t1"),
        (position(KINGS, discards="5D", their_discards="6C", loading=1), DRAW, "w-o"),
        (position("7C,6H 7S KD KH", aces=SEVEN_OF_CLUBS_DUE), DRAW, "t1-t2"),
    ],
)
def test_a_missed_play_is_named(state, move, missed):
    assert str(missed_play(seen(state), move).move) == missed


@pytest.mark.parametrize(
    ("state", "move"),
    [
        (position(KINGS, hand="5D", discards="AD", strict=False), DISCARD),
        (position("7C,6H 7S KD KH", strict=False), DRAW),
        (position("7C,6H - KD KH", aces=SEVEN_OF_CLUBS_DUE), DRAW),
        (position("KC AD KH KS", hand="QD", strict=False), USUAL_NOTATION.parse("h-t1")),
    ],
    ids=["closed discards", "an idle split", "a split that costs a space", "another play first"],
)
def test_nothing_is_missed(state, move):
    assert missed_play(seen(state), move) is None
