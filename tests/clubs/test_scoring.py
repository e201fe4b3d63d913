"""Pairings and standings."""

from collections import Counter
from itertools import combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.clubs.scoring import (
    Attendance,
    Finish,
    Result,
    missed_two_running,
    next_to_deal,
    pairings,
    standings,
    standings_of_rounds,
)

SIZES = st.integers(3, 16)


@st.composite
def results(draw):
    players = draw(st.integers(3, 8))
    pairs = pairings(players, draw(st.sampled_from([1, 2])))
    scored = [(pair, draw(st.sampled_from([1, 0.5, 0, None]))) for pair in pairs]
    return range(players), [Result(*pair, points) for pair, points in scored if points is not None]


def places(players, *played):
    table = standings(range(players), [Result(*each) for each in played])
    return [(row.player, row.place, row.points) for row in table]


@pytest.mark.parametrize("players", range(3, 17))
def test_everyone_meets_everyone_with_the_starts_shared(players):
    once, twice = pairings(players), pairings(players, 2)
    assert sorted(map(sorted, once)) == sorted(map(list, combinations(range(players), 2)))
    starts = Counter(first for first, _ in once)
    assert {starts[player] for player in range(players)} <= {(players - 1) // 2, players // 2}
    assert sorted(twice) == sorted(permutations(range(players), 2))


@pytest.mark.parametrize("players", range(4, 17, 2))
def test_an_even_number_all_begin_with_three_matches(players):
    dealt = next_to_deal(pairings(players), [])
    assert Counter(player for pair in dealt for player in pair) == dict.fromkeys(range(players), 3)


@settings(max_examples=40)
@given(SIZES, st.sampled_from([1, 2]), st.randoms(use_true_random=True))
def test_in_whatever_order_matches_end_all_are_dealt_and_nobody_has_over_three(
    players, times_round, random
):
    waiting, playing, ended = pairings(players, times_round), [], []
    while waiting or playing:
        playing += next_to_deal(waiting, playing)
        waiting = [pair for pair in waiting if pair not in playing]
        load = Counter(player for pair in playing for player in pair)
        assert max(load.values()) <= 3
        assert len(set(map(frozenset, playing))) == len(playing)
        for first, second in waiting:  # none is kept waiting without a reason
            assert 3 in (load[first], load[second]) or (second, first) in playing
        ended.append(playing.pop(random.randrange(len(playing))))
    assert sorted(ended) == sorted(pairings(players, times_round))


@given(results(), st.randoms(use_true_random=True))
def test_a_table_adds_up_and_depends_on_no_order(season, random):
    players, played = season
    table = standings(players, played)
    assert sum(row.points for row in table) == len(played)
    assert sum(row.played for row in table) == 2 * len(played)
    for index, row in enumerate(table):
        assert row.place == index + 1 or row.place == table[index - 1].place
    shuffled = standings(random.sample(players, len(players)), random.sample(played, len(played)))
    assert set(shuffled) == set(table)


@given(results())
def test_those_on_equal_points_are_placed_as_in_a_season_of_their_own(season):
    players, played = season
    table = standings(players, played)
    for one, other in combinations(table, 2):
        tied = [row.player for row in table if row.points == one.points]
        if other.player not in tied:
            assert one.points > other.points
            assert one.place < other.place
            continue
        among = standings(tied, [each for each in played if {each.first, each.second} <= {*tied}])
        scored = {row.player: row.points for row in among}
        assert one.tie_break == scored[one.player]
        assert scored[one.player] >= scored[other.player]
        assert (one.place == other.place) == (scored[one.player] == scored[other.player])


def test_of_two_who_are_tied_the_winner_of_their_match_is_ahead():
    assert places(3, (0, 1, 0), (0, 2, 1)) == [(1, 1, 1), (0, 2, 1), (2, 3, 0)]


def test_three_who_beat_each_other_share_first_place():
    played = (0, 1, 1), (1, 2, 1), (2, 0, 1), (3, 0, 0), (3, 1, 0), (3, 2, 0)
    assert places(4, *played) == [(0, 1, 2), (1, 1, 2), (2, 1, 2), (3, 4, 0)]


def test_a_draw_is_half_a_point_each():
    assert places(3, (0, 1, 0.5)) == [(0, 1, 0.5), (1, 1, 0.5), (2, 3, 0)]


@given(results())
def test_a_table_without_somebody_is_the_same_whatever_they_scored(season):
    (gone, *others), played = season
    among_the_others = [each for each in played if gone not in (each.first, each.second)]
    assert standings(others, played) == standings(others, among_the_others)


@pytest.mark.parametrize(
    ("matches", "is_out"),
    [
        ([(True, 0, 10)], False),
        ([(True, 0, 10), (True, 10, 20)], True),
        ([(True, 0, 10), (True, 0, 10), (True, 9, 19)], False),
        ([(True, 0, 10), (True, 5, 15), (True, 12, 22)], True),
        ([(True, 0, 10), (False, 5, 15), (True, 12, 22)], False),
    ],
)
def test_a_second_miss_counts_if_its_turn_began_after_the_first_had_ended(matches, is_out):
    assert missed_two_running(Attendance(*each) for each in matches) is is_out


def test_rounds_score_by_place_and_cards_break_a_tie():
    first = [Finish(0, 1, 104), Finish(1, 2, 60), Finish(2, 2, 60)]
    second = [Finish(1, 1, 30), Finish(0, 2, 20)]
    table = standings_of_rounds(range(4), [first, second])
    assert [(row.player, row.place, row.points, row.tie_break, row.played) for row in table] == [
        (0, 1, 7, 124, 2),
        (1, 2, 7, 90, 2),
        (2, 3, 3, 60, 1),
        (3, 4, 0, 0, 0),
    ]


def test_somebody_who_is_out_takes_no_place_in_any_round():
    finishes = [Finish(0, 1, 104), Finish(9, 2, 90), Finish(1, 3, 60)]
    table = standings_of_rounds(range(3), [finishes])
    assert [(row.player, row.points) for row in table] == [(0, 3), (1, 2), (2, 0)]
