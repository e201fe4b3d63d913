"""The bots' quick copy of the game must agree with the rules."""

from dataclasses import replace
from random import Random

import pytest

from games.bots.double_solitaire.table import Table
from tests.bots.test_solitaire_positions import HOUSE_RULES, RULES, deal, game, position, seen


def table_of(state):
    """The table from the first seat, with the true order of the stocks."""
    return Table.of(RULES.view(replace(state, turned_over=(True, True)), 0))


def comparable(table):
    # A finished suit leaves a harmless bit beyond the deck.
    return replace(table, due=table.due % 2**52)


def at_random(luck):
    return lambda state: luck.choice(RULES.legal_moves(state))


@pytest.mark.parametrize("options", HOUSE_RULES, ids=str)
def test_a_game_runs_the_same_on_the_table_as_by_the_rules(options):
    for seed in range(3):
        state, luck = deal(seed, options), Random(seed)
        table = table_of(state)
        while not table.is_over():
            choice = luck.choice(table.choices())
            state = RULES.apply(state, table.move(choice))
            table.make(choice)
            assert comparable(table) == table_of(state)
        assert RULES.outcome(state).winner == int(table.lead() < 0)


@pytest.mark.parametrize("options", HOUSE_RULES, ids=str)
def test_the_choices_are_legal_and_leave_out_no_card_for_the_aces(options):
    for state, _ in game(deal(1, options), at_random(Random(1))):
        table = Table.of(seen(state))
        moves = {table.move(choice) for choice in table.choices()}
        legal = set(RULES.legal_moves(state))
        assert moves
        assert {move for move in legal if move.target in ("f", "o")} <= moves <= legal


@pytest.mark.parametrize("options", HOUSE_RULES, ids=str)
def test_skipping_dead_turns_stops_at_the_first_card_that_plays(options):
    for state, _ in game(deal(2, options), at_random(Random(2))):
        table = table_of(state)
        if next(table.plays(), None):
            continue
        table.skip_to_a_play()
        while not RULES.outcome(state) and not any(m.source in ("h", "w") for m in state.plays()):
            state = RULES.apply(state, RULES.legal_moves(state)[-1])
        assert table == table_of(state)


def test_a_free_game_blocks_on_the_table_too():
    state = position("KC KD KH KS", stock="5C", theirs="5D 6D", strict=False, idle_turns=3)
    table = table_of(state)

    table.skip_to_a_play()

    assert table.is_over()
    assert (table.idle_turns, table.lead()) == (4, 1)


def test_only_unseen_cards_are_shuffled():
    state = replace(deal(3), turned_over=(False, True))
    table = Table.of(seen(state))

    table.shuffle_unseen(Random(0))

    mine, theirs = table_of(state).stocks
    assert table.stocks[1] == theirs
    assert table.stocks[0] != mine
    assert sorted(table.stocks[0]) == sorted(mine)
