"""The searches' positions and steps, checked against the rules that they abbreviate."""

from dataclasses import replace
from random import Random

import pytest

from games.bots.klondike.foundations import founded, safe_cards
from games.bots.klondike.moves import moves_for
from games.bots.klondike.position import is_safe, read, steps
from games.bots.klondike.tallies import CODES, ONE
from games.rules import GAMES
from games.rules.cards import DECK

RULES = GAMES["double-klondike"]


def deal(number, takeback="off"):
    return RULES.deal(RULES.numbered_deal(number), {"takeback": takeback})


def wander(state, seed, moves):
    """The states of a game played at random."""
    random = Random(seed)
    for _ in range(moves):
        if legal := RULES.legal_moves(state):
            state = RULES.apply(state, random.choice(legal))
            yield state


def play(state, moves):
    for move in moves:
        state = RULES.apply(state, move)
    return state


def position_of(state):
    return read(RULES.view(state, 0), state)


def table_of(position):
    """All but the talon, whose cards are numbered afresh at each reading."""
    return position.piles, position.built, position.uncovered, position.wanted


@pytest.mark.parametrize("takeback", ["off", "on"])
def test_a_step_leads_where_its_moves_do(takeback):
    for state in wander(deal(1, takeback), seed=1, moves=400):
        position, talon = position_of(state)
        for step, after in steps(position, talon, state.takeback):
            reached = play(state, moves_for(step, RULES.view(state, 0)))
            assert table_of(position_of(reached)[0]) == table_of(after)
            assert len(reached.waste) == after.waste.bit_count()


def test_without_a_safe_card_every_move_is_a_step_or_changes_nothing():
    for state in wander(deal(2), seed=2, moves=400):
        position, talon = position_of(state)
        options = steps(position, talon, takeback=False)
        if not any(is_safe(step, position) for step, _ in options):
            tables = [table_of(position), *(table_of(after) for _, after in options)]
            for move in RULES.legal_moves(state):
                assert table_of(position_of(RULES.apply(state, move))[0]) in tables


def test_the_safe_cards_are_those_that_the_rules_call_safe():
    random = Random(3)
    for _ in range(200):
        low = random.randrange(11)
        pairs = [sorted(random.choices(range(low, low + 4), k=2), reverse=True) for _ in range(4)]
        state = replace(deal(3), foundations=tuple(height for pair in pairs for height in pair))
        wanted = position_of(state)[0].wanted
        assert founded(wanted) == sum(state.foundations)
        for card in DECK:
            assert bool(safe_cards(wanted) & ONE[CODES[card]]) == state.is_safe(card)
