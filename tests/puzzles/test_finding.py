"""Every puzzle is proved again by a search that shares no code with the finder's."""

from collections import Counter

import pytest

from games.bots.line import Line
from games.rules import GAMES
from puzzles import finding
from puzzles.actions.supply import ready_puzzles
from puzzles.goals import Goal
from puzzles.screens.goal import goal_in_words
from tests.rules import drawn

READY = ready_puzzles()


def measure(kind, state, seat):
    if hasattr(state, "field"):
        own = len(state.discards[seat]) + len(state.hand)
        spaces, founded = state.field.count(()), sum(state.aces)
        return {"out": -state.cards_left(seat), "play": -own, "space": spaces, "found": founded}[
            kind
        ]
    return {
        "play": -len(state.waste),
        "space": state.face_up.count(()),
        "found": sum(state.foundations),
        "turn_up": -sum(map(len, state.face_down)),
    }[kind]


def fewest_moves(puzzle, state):
    """Tries every play from this state, but looks no further once a card has turned up."""
    rules, start = puzzle.rules, puzzle.line.states[-1]
    seat = rules.turn(start)
    wanted = measure(puzzle.kind, start, seat) + puzzle.amount
    layer, seen, made = {state}, {state}, 0
    while layer:
        if any(measure(puzzle.kind, each, seat) >= wanted for each in layer):
            return made
        known = (s for s in layer if getattr(s, "face_down", 0) == getattr(start, "face_down", 0))
        plays = ((s, move) for s in known for move in rules.legal_moves(s) if not move.verb)
        layer = {rules.apply(s, move) for s, move in plays} - seen
        seen, made = seen | layer, made + 1
    return None


def test_each_game_comes_with_puzzles_of_every_level():
    counts = Counter((puzzle.game, puzzle.level) for puzzle in READY)
    assert set(counts) == {(g, n) for g in finding.GAMES_WITH_PUZZLES for n in range(1, 6)}
    assert min(counts.values()) >= 4


@pytest.mark.parametrize("game", finding.GAMES_WITH_PUZZLES)
def test_every_ready_puzzle_can_be_solved_but_not_by_the_obvious_move(game):
    for puzzle in (each for each in READY if each.game == game):
        rules, start = puzzle.rules, puzzle.line.states[-1]
        assert min(fewest_moves(puzzle, start), 5) == puzzle.level, puzzle.name
        plays = [move for move in rules.legal_moves(start) if not move.verb]
        view = rules.view(start, rules.turn(start))
        obvious = finding.obvious_move(view, plays)
        assert fewest_moves(puzzle, rules.apply(start, obvious)) is None, puzzle.name
        ways = finding.ways_from(rules, start, puzzle.goal)
        for move in plays:
            after = rules.apply(start, move)
            is_open = finding.key_of(rules.view(after, rules.turn(start))) in ways
            assert is_open == bool(fewest_moves(puzzle, after)), (puzzle.name, move)


def found_in(state, game="double-klondike"):
    found = finding.puzzle_at(Line(GAMES[game], state, ()), 0)
    return found and (found.goal, " ".join(map(str, found.answer)))


def test_the_waste_card_would_take_the_place_that_turns_a_card_up():
    assert found_in(drawn.klondike("8H | 2C/7C", waste="7S")) == (Goal("turn_up", 1), "t2-t1")


def test_a_position_in_which_the_obvious_move_does_no_harm_is_no_puzzle():
    assert found_in(drawn.klondike("8H | 2C/7C | 8D", waste="7S")) is None


def test_a_goal_never_rests_on_a_card_that_has_not_been_seen():
    states = (drawn.klondike(f"8H | {under}/7C", waste="7S") for under in ("AC", "KD", "6D"))
    assert len({found_in(state) for state in states}) == 1


def test_going_out_is_a_goal():
    state = drawn.solitaire(
        "9C | 9H | 3D | KS", hand="8D", discards="8H", stock="", strict=False, aces="2D"
    )
    line = Line(GAMES["double-solitaire"], state, ())
    found = finding.puzzle_at(line, 0, line.rules.parse_move("discard"))
    assert (found.goal, len(found.answer)) == (Goal("out", 2), 3)


def test_a_goal_is_never_worded_as_if_it_were_met_already():
    with_a_space = [
        p for p in READY if p.kind == "space" and any(not t.size for t in p.start.tableau)
    ]
    assert with_a_space
    assert all("spaces at once" in goal_in_words(each, each.start) for each in with_a_space)
