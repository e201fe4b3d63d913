"""What every registered game must do, under every house rule, over seeded random games."""

import json
import random
import subprocess
import sys
from collections import Counter
from dataclasses import FrozenInstanceError, fields, replace
from functools import cache
from itertools import accumulate, chain, pairwise, product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from games.deals.forms import RaceForm
from games.matches.forms.start import OpponentForm, SoloForm
from games.matches.screens.toolbar import HINT_KEY, REDO_KEY, UNDO_KEY
from games.rules import GAMES, IllegalMove, Move
from games.rules.cards import DECK
from tests.magpie import Magpie

every_variant = pytest.mark.parametrize(
    ("rules", "options"),
    [
        pytest.param(
            rules,
            {o.key: choice.value for o, choice in zip(rules.options, choices, strict=True)},
            id="-".join([rules.key, *(choice.value for choice in choices)]),
        )
        for rules in (*GAMES.values(), Magpie())
        for choices in product(*(option.choices for option in rules.options))
    ],
)
seeds = given(seed=st.integers(0, 2**32))


@cache
def every_move(notation):
    targets = notation.targets
    moves = [
        *(Move(verb=verb) for verb in notation.verbs),
        *(Move(s, t, n) for s in notation.sources for t in targets for n in range(1, 14)),
        *(Move(s, t, card=c) for s in notation.shared_sources for c in DECK for t in targets),
    ]
    return moves + [replace(move, seat=seat) for seat in notation.seats.values() for move in moves]


def random_game(rules, options, seed, limit=250):
    """The deck, the states and the moves between them."""
    chance = random.Random(seed)
    deck = rules.shuffled(chance, options)
    states, moves = [rules.deal(deck, options)], []
    while len(moves) < limit and (legal := rules.legal_moves(states[-1])):
        moves.append(chance.choice(legal))
        states.append(rules.apply(states[-1], moves[-1]))
    return deck, states, moves


def stored_cards(data):
    if isinstance(data, str):
        return data.split()
    return [card for item in data for card in stored_cards(item)] if isinstance(data, list) else []


@every_variant
@settings(max_examples=4)
@seeds
def test_cards_are_conserved(rules, options, seed):
    for state in random_game(rules, options, seed)[1]:
        data = rules.dump(state)
        data.pop("taken_back", None)  # a note about cards, not a place for them
        founded = [str(c) for pile in rules.view(state, None).foundations for c in pile.cards]
        found = stored_cards(list(data.values())) + founded
        assert Counter(found) == Counter(map(str, chain(*rules.packs(options))))


@every_variant
@settings(max_examples=3)
@seeds
def test_apply_accepts_exactly_the_legal_moves_and_explains_the_rest(rules, options, seed):
    for state in random_game(rules, options, seed)[1][seed % 23 :: 23]:
        accepted, reasons = [], set()
        for move in every_move(rules.notation):
            try:
                rules.apply(state, move)
                accepted.append(move)
            except IllegalMove as error:
                reasons.add(str(error))
        assert Counter(accepted) == Counter(rules.legal_moves(state))
        assert all(reason.endswith(".") and "illegal" not in reason for reason in reasons)


@every_variant
@settings(max_examples=6)
@seeds
def test_games_end_unless_their_history_is_capped(rules, options, seed):
    last = random_game(rules, options, seed, limit=300 if rules.seats == 1 else 20_000)[1][-1]
    over = rules.outcome(last) is not None
    assert over or rules.seats == 1
    assert not (over and rules.legal_moves(last))


@every_variant
@settings(max_examples=5)
@seeds
def test_nothing_that_leaves_the_rules_depends_on_unseen_cards(rules, options, seed):
    deck, states, moves = random_game(rules, options, seed, limit=seed % 45)
    seats = range(rules.seats_for(options))
    views = [rules.view(state, seat) for state in states for seat in seats]
    seen = {card for view in views for pile in view.piles for card in pile.cards}
    other = list(deck)
    for start, end in pairwise(accumulate(map(len, rules.packs(options)), initial=0)):
        places = [index for index in range(start, end) if deck[index] not in seen]
        for index, source in zip(places, places[1:] + places[:1], strict=True):
            other[index] = deck[source]
    assume(tuple(other) != deck)  # a short game may have shown nearly every card

    twin = rules.deal(other, options)
    for state, move in zip(states, [*moves, None], strict=True):
        for seat in (None, *seats):
            assert rules.view(twin, seat) == rules.view(state, seat)
        assert rules.finish(twin) == rules.finish(state)
        assert rules.is_dead_end(twin) == rules.is_dead_end(state)
        if move:
            assert rules.describe(twin, move) == rules.describe(state, move)
            twin = rules.apply(twin, move)


@every_variant
def test_the_legal_moves_are_what_those_who_may_move_are_offered(rules, options):
    for state in random_game(rules, options, seed=2, limit=60)[1]:
        legal, mover = rules.legal_moves(state), rules.to_move(state)
        for seat in range(rules.seats_for(options)):
            view = rules.view(state, seat)
            own = {move for move in legal if rules.author(state, move) == seat}
            assert mover in (seat, None) or not own
            if view.points_out_plays:
                assert {rules.made_by(move, seat) for move in view.offers} == own


@every_variant
def test_states_survive_storage_and_moves_survive_writing(rules, options):
    _, states, moves = random_game(rules, options, seed=1)
    assert [rules.load(json.loads(json.dumps(rules.dump(s)))) for s in states] == states
    assert [rules.parse_move(str(move)) for move in moves] == moves


@every_variant
def test_states_are_immutable(rules, options):
    state = random_game(rules, options, seed=1, limit=30)[1][-1]
    hash(state)  # fails if anything inside is a list
    with pytest.raises(FrozenInstanceError):
        setattr(state, fields(state)[0].name, None)


@pytest.mark.parametrize("rules", GAMES.values())
def test_a_bad_deck_or_option_is_refused(rules):
    with pytest.raises(ValueError, match="each of the 52 cards"):
        rules.deal([rules.cards[1], *rules.cards[1:]], {})
    with pytest.raises(ValueError, match="no option 'jokers'"):
        rules.deal(rules.cards, {"jokers": "on"})
    for option in rules.options:
        with pytest.raises(ValueError, match="must be one of"):
            rules.deal(rules.cards, {option.key: "sometimes"})


@every_variant
def test_it_takes_no_key_or_field_name_of_the_sites(rules, options):
    piles = rules.view(random_game(rules, options, seed=1, limit=0)[1][0], 0).piles
    keys = {each.key for each in (*rules.about.verbs, *(p.purpose for p in piles if p.purpose))}
    assert keys.isdisjoint([UNDO_KEY, REDO_KEY, HINT_KEY, "?"])
    fields = [*SoloForm.base_fields, *OpponentForm.base_fields, *RaceForm.base_fields]
    assert options.keys().isdisjoint([*fields, "game", "level", "usual", "instead_of"])


def test_a_state_may_hold_a_lone_card():
    rules = Magpie()
    state = replace(rules.deal(DECK), hoard=DECK[0], nests=(DECK[:1], ()))
    assert rules.load(json.loads(json.dumps(rules.dump(state)))) == state


def test_the_rules_import_without_django():
    check = "import sys, games.rules; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
