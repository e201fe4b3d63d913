"""Draw three and unlimited redeals, checked against exhaustive search."""

from dataclasses import replace

import pytest

from games.rules.cards import Card, write_cards
from tests.rules.drawn import klondike
from tests.rules.test_double_klondike import after, automatic, endgame, rules, search

WAYS = [(3, False), (3, True), (1, True)]
each_way = pytest.mark.parametrize(("draw", "unlimited"), WAYS)
HOME = "KC KC KD KD KS KS KH"


def told(state, move="draw"):
    return rules.describe(state, rules.parse_move(move))


def test_three_cards_are_turned_or_all_that_are_left_and_each_is_told():
    state = klondike("KH", stock="6C 5C 4C 3C 2C", draw=3, redeals=1)
    assert told(state).deed.words(rules.about.deeds) == "turned up the 2♣, the 3♣ and the 4♣"
    state = after(state, "draw")
    assert told(state).deed.words(rules.about.deeds) == "turned up the 5♣ and the 6♣"
    assert write_cards(after(state, "draw").waste) == "2C 3C 4C 5C 6C"


def test_only_the_first_pass_reveals_cards_however_many_there_are():
    state = klondike("KH", stock="3C 2C", unlimited=True, redeals=1)
    assert told(state).reveals
    assert not rules.view(state, 0).pile("s").remembered
    state = after(state, "draw draw redeal " * 3)
    assert not told(state).reveals
    assert rules.view(state, 0).pile("s").remembered == state.stock


def test_a_position_stored_without_the_options_is_the_traditional_game():
    state = rules.deal(rules.numbered_deal(1))
    stored = {k: v for k, v in rules.dump(state).items() if k not in ("draw", "unlimited")}
    assert rules.load(stored) == state


def test_a_safe_card_stays_in_the_waste_if_founding_it_would_spoil_the_next_pass():
    state = klondike(
        "",
        waste="QH QD KS JH KD TH",
        stock="QS KH",
        foundations="KC KC JD KD JS KS KH 9H",
        draw=3,
        redeals=1,
    )
    state = replace(state, face_up=((Card(99, "S"),),) * 9)  # nothing fits on these
    assert search(state, rules.outcome, 999)
    assert search(after(state, "w-f"), rules.outcome, 999) is False
    assert automatic(state) is None
    assert automatic(replace(state, redeals=0)) == automatic(replace(state, draw=1)) == "w-f"


def endings(draw, unlimited, seeds, takeback=False, stocks=range(3, 10)):
    for seed in range(seeds):
        state = endgame(seed, takeback, stock=stocks[seed % len(stocks)])
        state = replace(state, draw=draw, unlimited=unlimited, redeals=int(seed % 3 > 0))
        for _ in range(seed % 4):
            state = state.turned() if state.stock_move else state
        yield state


@each_way
def test_safe_play_never_loses_a_game(draw, unlimited):
    checked = 0
    for state in endings(draw, unlimited, 300):
        if move := automatic(state):
            before, later = (search(s, rules.outcome, 300) for s in (state, after(state, move)))
            assert not (before and later is False), state
            checked += bool(before and later)
    assert checked >= 20


@pytest.mark.parametrize("takeback", [False, True])
@pytest.mark.parametrize("draw", [1, 3])
def test_dead_ends_with_unlimited_redeals_agree_with_exhaustive_search(draw, takeback):
    def talon(state):
        return len(state.stock + state.waste)

    verdicts = []
    for state in endings(draw, True, 900 if takeback else 400, takeback, stocks=(1, 2, 3, 4)):
        state = replace(state, redeals=0)
        for _ in range(6):  # use up the easy moves
            if plays := [m for m in rules.legal_moves(state) if m.source not in ("", "f")]:
                state = replace(rules.apply(state, plays[0]), taken_back=())

        def progressed(now, start=state):
            turned_up = now.face_down != start.face_down
            return turned_up or talon(now) < talon(start) or rules.score(now) > rules.score(start)

        if not rules.outcome(state) and (alive := search(state, progressed, 400)) is not None:
            assert rules.is_dead_end(state) == (not alive), state
            verdicts.append(alive)
    assert min(verdicts.count(True), verdicts.count(False)) >= 3


def test_there_is_no_dead_end_while_a_card_of_the_stock_is_unseen():
    state = klondike("2C/3C | " * 8 + "2C/3C", stock="9H 9D", unlimited=True, redeals=1)
    assert not rules.is_dead_end(after(state, "draw"))
    assert rules.is_dead_end(after(state, "draw draw"))
    assert rules.is_dead_end(after(state, "draw draw redeal"))


@each_way
def test_finish_wins_or_is_not_offered(draw, unlimited):
    offered = set()
    for state in endings(draw, unlimited, 200):
        cards = sorted(card for pile in state.face_down[:3] + state.face_up[:3] for card in pile)
        piles = tuple((card,) for card in cards[:9]) + ((),) * (9 - len(cards))
        state = replace(state, face_down=((),) * 9, face_up=piles, waste=(*cards[9:], *state.waste))
        moves = rules.finish(state)
        assert not moves or rules.outcome(after(state, " ".join(map(str, moves))))
        offered.add(bool(moves))
    assert offered == {True, False}


def test_finish_goes_round_as_often_as_it_must_and_no_more():
    state = klondike("", waste="TH JH QH KH", foundations=f"{HOME} 9H", unlimited=True)
    assert " ".join(map(str, rules.finish(state))).count("redeal") == 1
    assert rules.finish(replace(state, draw=3)) == []
