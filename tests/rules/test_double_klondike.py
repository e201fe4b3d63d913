import random
import re
from dataclasses import replace

import pytest

from games.rules import GAMES, IllegalMove
from games.rules.cards import SUITS, Card
from games.rules.klondike import dead_ends
from tests import vectors
from tests.rules.drawn import klondike

rules = GAMES["double-klondike"]


def after(state, moves):
    for move in moves.split():
        state = rules.apply(state, rules.parse_move(move))
    return state


def automatic(state):
    move = rules.automatic_move(state, ["autoplay"], follows_one=False)
    return move and str(move)


def endgame(seed, takeback, stock):
    """A few high cards left, in a random heap; all lower ones are on the foundations."""
    chance = random.Random(seed)
    heights = [h for _ in SUITS for h in sorted(chance.choices(range(10, 14), k=2), reverse=True)]
    left = [Card(r, SUITS[i // 2]) for i, top in enumerate(heights) for r in range(top + 1, 14)]
    chance.shuffle(left)
    talon, piles = left[:stock], [[] for _ in range(3)]
    for card in left[stock:]:
        chance.choice(piles).append(card)
    # Six piles are plugged with cards that fit nowhere, so many of these games are lost.
    piles += [[Card(99, "C"), Card(99, "S")]] * 6
    return replace(
        klondike("", takeback=takeback),
        face_down=tuple(tuple(pile[:-1]) for pile in piles),
        face_up=tuple(tuple(pile[-1:]) for pile in piles),
        foundations=tuple(heights),
        stock=tuple(talon),
    )


def search(start, is_goal, limit):
    """By brute force: True, False, or None if there are too many positions to tell."""
    seen, stack = {start}, [start]
    while stack:
        state = stack.pop()
        if is_goal(state):
            return True
        moves = sorted(rules.legal_moves(state), key=lambda m: (m.source != "f", m.target == "f"))
        for move in moves:
            following = replace(rules.apply(state, move), taken_back=())
            if following not in seen:
                seen.add(following)
                stack.append(following)
        if len(seen) > limit:
            return None
    return False


def can_progress(start, limit):
    def progressed(state):
        changed = (state.face_down, state.waste) != (start.face_down, start.waste)
        return changed or sum(state.foundations) > sum(start.foundations)

    return search(start, progressed, limit)


@pytest.mark.parametrize(
    ("state", "move", "reason"),
    [
        (klondike("2C/QH"), "t1-t2", "Only a king may fill a space, not the Q♥."),
        (klondike("KH QS"), "t1-t2x2", "changes nothing"),
        (klondike("5H", foundations="2H AH"), "t1-f", "Hearts need the 3♥ next."),
        (klondike("6S", foundations="5H"), "f5H-t1", "Taking back is off"),
        (klondike("5S", foundations="5H", takeback=True), "f4H-t1", "not on top"),
        (klondike("5S", waste="2C"), "redeal", "your one redeal"),
        (klondike("5S", stock="2C", waste="3C", redeals=1), "redeal", "rest of the stock"),
    ],
)
def test_a_refusal_teaches(state, move, reason):
    with pytest.raises(IllegalMove, match=re.escape(reason)):
        after(state, move)


def test_the_empty_stock_offers_a_redeal_only_while_one_is_left():
    assert str(rules.view(klondike("5S", waste="2C", redeals=1), 0).pile("s").tap) == "redeal"
    assert rules.view(klondike("5S", waste="2C"), 0).pile("s").tap is None


def test_safe_play_weighs_both_foundations_of_a_suit():
    others = "KC KC KD KD KS KS"
    assert automatic(klondike("5H | 4H/5H", foundations=f"4H 3H {others}")) is None
    assert automatic(klondike("5H | 6H/5H", foundations=f"4H 4H {others}")) == "t1-f"


def test_safe_play_keeps_a_card_that_something_may_need_to_build_on():
    assert automatic(klondike("5H", foundations="4H 4H 4C 2C 4S 4S 4D 4D")) is None
    assert automatic(klondike("5H", foundations="4H 4H 3C 3C 3S 3S 2D AD")) is None
    assert automatic(klondike("5H", foundations="4H 4H 3C 3C 3S 3S 2D 2D")) == "t1-f"


def test_a_card_taken_back_stays_where_it_was_put():
    state = klondike("3S", foundations="2H AH", stock="9C", takeback=True)
    assert automatic(after(state, "f2H-t1 draw")) is None
    assert after(state, "f2H-t1 t1-f").taken_back == ()


@pytest.mark.parametrize("takeback", [False, True])
def test_safe_play_never_turns_a_winnable_endgame_into_a_lost_one(takeback):
    checked = lost = 0
    for seed in range(250):
        state = endgame(seed, takeback, stock=seed % 4)
        if move := automatic(state):
            before, later = (search(s, rules.outcome, 400) for s in (state, after(state, move)))
            assert not (before and later is False), seed
            checked += bool(before and later)
            lost += before is False
    assert checked >= 20
    assert lost >= 5 or takeback


def test_a_run_that_can_be_split_to_free_a_card_is_no_dead_end():
    piles = "KC/9H 8S | KS/9D | " + " | ".join(["2C/KH"] * 7)
    assert not rules.is_dead_end(klondike(piles, foundations="8H"))
    assert rules.is_dead_end(klondike(piles, foundations="7H"))


@pytest.mark.parametrize("takeback", [False, True])
def test_dead_ends_agree_with_exhaustive_search(takeback):
    verdicts = []
    for seed in range(600 if takeback else 150):
        chance, state = random.Random(seed), endgame(seed, takeback, stock=0)
        state = replace(state, waste=state.face_down[0][:1])
        for _ in range(seed % 8):
            if legal := rules.legal_moves(state):
                state = rules.apply(state, chance.choice(legal))
        state = replace(state, taken_back=())
        if not rules.outcome(state) and (alive := can_progress(state, 300)) is not None:
            assert rules.is_dead_end(state) == (not alive), seed
            verdicts.append(alive)
    assert min(verdicts.count(True), verdicts.count(False)) >= 5


@pytest.mark.parametrize("takeback", ["off", "on"])
def test_dead_ends_agree_with_exhaustive_search_in_whole_games(takeback):
    verdicts = []
    for number in range(1, 25):
        chance = random.Random(number)
        state = rules.deal(rules.numbered_deal(number), {"takeback": takeback})
        while state.stock or (state.waste and state.redeals):
            legal = rules.legal_moves(state)
            state = rules.apply(state, legal[-1] if chance.random() < 0.5 else chance.choice(legal))
        for _ in range(6):
            if (alive := can_progress(state, 300)) is not None:
                assert rules.is_dead_end(state) == (not alive), number
                verdicts.append(alive)
            if legal := rules.legal_moves(state):
                state = rules.apply(state, chance.choice(legal))
    assert set(verdicts) == {True, False}


def test_thousands_of_shuffles_are_a_handful_of_positions_and_doubt_means_alive():
    view = rules.view(
        vectors.positions(vectors.named("a dead end with runs still to shuffle"))[-1], 0
    )
    assert dead_ends.is_dead_end(view, takeback=False, waste=view.pile("w").cards[-1:], limit=10)
    assert not dead_ends.is_dead_end(view, takeback=False, waste=view.pile("w").cards[-1:], limit=0)


def test_finish_wins_and_waits_until_every_card_has_been_seen():
    home = "KC KC KD KD KS KS KH"
    state = klondike("KH", waste="JH QH", foundations=f"{home} TH", redeals=1)
    assert rules.outcome(after(state, " ".join(map(str, rules.finish(state)))))
    assert rules.finish(replace(state, redeals=0)) == []
    assert rules.finish(klondike("KH/QH", foundations=f"{home} JH")) == []
    assert rules.finish(klondike("KH", stock="QH", foundations=f"{home} JH", redeals=1)) == []
