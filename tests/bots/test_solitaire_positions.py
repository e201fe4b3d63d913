"""Deals, games and small positions for the tests of Double Solitaire's bots."""

from random import Random

from games.rules.cards import parse_cards, write_cards
from games.rules.double_solitaire.rules import LOADING, PLAYS, DoubleSolitaire
from games.rules.double_solitaire.state import State

RULES = DoubleSolitaire()
HOUSE_RULES = [
    {"plays": plays.value, "loading": loading.value}
    for plays in PLAYS.choices
    for loading in LOADING.choices
] + [{"length": "short", "plays": plays.value, "loading": "off"} for plays in PLAYS.choices]


def deal(seed, options=None):
    (pack,) = RULES.packs(options or {})
    return RULES.deal(Random(seed).sample(pack, len(pack)), options)


def seen(state):
    """The view of the player whose turn it is."""
    return RULES.view(state, state.turn)


def game(state, player):
    """Each position with the move made in it. `player` gives a move for a state."""
    for _ in range(5000):
        if RULES.outcome(state):
            return
        move = player(state)
        yield state, move
        state = RULES.apply(state, move)
    raise AssertionError("The game goes on for ever.")


def position(field, *, hand="", stock="JD", discards="", theirs="JH", their_discards="", **others):
    """The first player to move, both stocks seen. A field is written "9C,8H - KD 4S"."""
    settings = {"strict": True, "loading": 0, "turned_over": (True, True)} | others
    return State(
        stocks=(parse_cards(stock), parse_cards(theirs)),
        discards=(parse_cards(discards), parse_cards(their_discards)),
        field=tuple(parse_cards(pile.strip("-").replace(",", " ")) for pile in field.split()),
        hand=parse_cards(hand),
        **settings,
    )


def test_a_position_is_read_as_written():
    view = seen(position("9C,8H - KD 4S", stock="2C 3C"))

    assert [write_cards(pile.cards) for pile in view.tableau] == ["9C 8H", "", "KD", "4S"]
    assert write_cards(view.pile("s").remembered) == "2C 3C"
