"""The searches' positions and steps, checked against the rules that they abbreviate."""

from dataclasses import replace
from itertools import islice, product
from random import Random

import pytest

from games.bots.klondike.foundations import founded, safe_cards
from games.bots.klondike.moves import moves_for
from games.bots.klondike.position import read_all
from games.bots.klondike.steps import (
    TURN,
    WASTE,
    after,
    can_turn,
    goes_round,
    is_safe,
    steps,
)
from games.bots.klondike.tallies import CARDS, CODES, ONE
from games.bots.klondike.talon import stops
from games.rules import GAMES
from games.rules.cards import DECK
from tests.rules.drawn import klondike

RULES = GAMES["double-klondike"]


def combinations(**choices):
    """Runs a test with `options` in every combination of these."""
    every = [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]
    return pytest.mark.parametrize("options", every, ids=lambda one: "-".join(one.values()))


every_stock = combinations(draw=("one", "three"), redeals=("one", "unlimited"))
every_game = combinations(**{o.key: [choice.value for choice in o.choices] for o in RULES.options})


def deal(number, **options):
    return RULES.deal(RULES.numbered_deal(number), options)


def drawn(piles, *, draw="one", redeals="one", takeback="off", redealt=True, **cards):
    """A drawn position under these options."""
    state = klondike(piles, takeback=takeback == "on", redeals=int(not redealt), **cards)
    return replace(state, draw=3 if draw == "three" else 1, unlimited=redeals == "unlimited")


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


def with_unseen_cards_shuffled(state, random):
    unseen = [card for pile in state.face_down for card in pile]
    unseen += state.stock if state.redeals else ()
    cards = iter(random.sample(unseen, len(unseen)))
    face_down = tuple(tuple(islice(cards, len(pile))) for pile in state.face_down)
    return replace(state, face_down=face_down, stock=tuple(cards) or state.stock)


def table_of(position):
    return position.piles, position.built, position.uncovered, position.wanted


def spelled_out(position, talon):
    """With the talon's cards in place of their numbers, which change at each reading."""
    waste, stock = (
        [card for at, card in enumerate(talon.cards) if bits >> at & 1]
        for bits in (position.waste, position.stock)
    )
    return table_of(position), waste, stock, position.first_pass


@every_game
def test_a_step_leads_where_its_moves_do(options):
    for state in islice(wander(deal(1, **options), seed=1, moves=400), 0, None, 3):
        position, talon = read_all(state)
        turn = [TURN] if can_turn(position, talon) else []
        for step in steps(position, talon, takeback=state.takeback) + turn:
            reached = play(state, moves_for(step, RULES.view(state, 0)))
            expected = spelled_out(*read_all(reached))
            assert spelled_out(after(position, step, talon), talon) == expected


@every_game
def test_without_a_safe_card_every_move_is_a_step_or_changes_nothing(options):
    for state in islice(wander(deal(2, **options), seed=2, moves=400), 0, None, 3):
        position, talon = read_all(state)
        found = steps(position, talon, takeback=state.takeback)
        if not any(is_safe(step, position, talon) for step in found):
            tables = [table_of(position), *(table_of(after(position, s, talon)) for s in found)]
            for move in RULES.legal_moves(state):
                if not (move.card and state.is_safe(move.card)):
                    assert table_of(read_all(RULES.apply(state, move))[0]) in tables


@every_stock
def test_the_stock_turns_and_goes_round_as_the_rules_say(options):
    for state in wander(deal(4, **options), seed=4, moves=300):
        position, talon = read_all(state)
        assert goes_round(position, talon) == (state.unlimited and state.stock_is_seen)
        if goes_round(position, talon):
            ways = stops(position.waste, position.stock, talon.draw).values()
            assert sorted(CARDS[talon.cards[way.top]] for way in ways) == sorted(state.waste_tops())
        else:
            assert can_turn(position, talon) == bool(state.stock_move)


@every_stock
@pytest.mark.parametrize("stock", ["", "9C 9D"])
@pytest.mark.parametrize("redeals", [0, 1])
def test_a_card_of_the_waste_is_safe_when_the_rules_say_so(options, stock, redeals):
    state = drawn("", waste="5C AH", stock=stock, **options, redealt=not redeals)
    position, talon = read_all(state)
    (step,) = steps(position, talon)
    assert step.source == WASTE
    assert is_safe(step, position, talon) == any(state.safe_plays())


def test_the_safe_cards_are_those_that_the_rules_call_safe():
    random = Random(3)
    for _ in range(200):
        low = random.randrange(11)
        pairs = [sorted(random.choices(range(low, low + 4), k=2), reverse=True) for _ in range(4)]
        state = replace(deal(3), foundations=tuple(height for pair in pairs for height in pair))
        wanted = read_all(state)[0].wanted
        assert founded(wanted) == sum(state.foundations)
        for card in DECK:
            assert bool(safe_cards(wanted) & ONE[CODES[card]]) == state.is_safe(card)
