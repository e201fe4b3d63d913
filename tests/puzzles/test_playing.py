"""Puzzles at the table, by the ordinary path of a move."""

import pytest
from django.test import Client
from django.urls import reverse

from games.management.commands.verify import _fault_in
from games.matches.actions import endings
from games.matches.queries import history, matches, scores
from games.models import Match
from puzzles import finding, queries
from puzzles.actions import supply
from puzzles.goals import key_of
from puzzles.models import Attempt, Puzzle, Supply
from tests.families.helpers import child_of
from tests.helpers import HTMX, begin, client_of, fresh, html, make, post_move, text, url
from tests.matches.test_computer import FREE

pytestmark = pytest.mark.django_db
every_game = pytest.mark.parametrize("game", finding.GAMES_WITH_PUZZLES)


def at(response):
    return Match.objects.get(pk=response.url.split("/")[-2])


def deal(user, game=""):
    return at(client_of(user).post("/puzzles/", {"game": game}))


def view_of(match):
    return match.rules.view(match.position, match.turn)


def solve(user, match):
    while (match := fresh(match)).is_playing:
        reply = post_move(user, match, match.attempt.puzzle.ways[key_of(view_of(match))])
    return reply


def miss(user, match):
    plays = [move for move in match.rules.legal_moves(match.position) if not move.verb]
    return post_move(user, match, str(finding.obvious_move(view_of(match), plays)))


def test_a_visitor_becomes_a_guest_and_a_double_tap_deals_one_puzzle():
    client = Client()
    first, second = (client.post("/puzzles/") for _ in range(2))
    assert first.url == second.url
    assert at(first).people[0].is_guest
    assert html(client.get(first.url)).select_one("#board")["data-turn"] == "you"


@pytest.mark.parametrize(("game", "status"), [(" Klondike ", 302), ("klondike-rush", 400)])
def test_the_game_is_read_as_typed_and_must_have_puzzles(ann, game, status):
    assert client_of(ann).post("/puzzles/", {"game": game}).status_code == status


@every_game
def test_a_solved_puzzle_says_so_and_counts_in_no_statistics(clock, ann, game):
    match = deal(ann, game)
    assert (match.game, match.attempt.puzzle.level) == (game, 2)
    assert not matches.under_way(ann)
    assert text(solve(ann, match), ".verdict h3") == "Solved!"
    assert not _fault_in(fresh(match))
    assert not matches.over(ann)
    assert (scores.score(ann).played, scores.solo_statistics(ann, game).played) == (0, 0)
    assert deal(ann, game).attempt.puzzle != match.attempt.puzzle


@every_game
def test_a_wrong_move_ends_it_and_it_can_be_tried_again_or_shown(ann, game):
    match = deal(ann, game)
    assert "Not quite The goal can't be reached after that move. The goal: " in text(
        miss(ann, match), ".verdict"
    )
    assert fresh(match).due_at is None
    again = at(client_of(ann).post(url("puzzle_again", match)))
    assert again.position == match.position
    assert at(client_of(ann).post(url("puzzle_again", again), {"answer": ""})) == again
    page = client_of(ann).get(url("board", again))
    while button := html(page).select_one('.toolbar [name="move"]'):
        assert html(page).select(".hinted")
        page = post_move(ann, again, button["value"])
    assert text(page, ".verdict h3") == "That is the way"
    assert (queries.level_of(ann), queries.solved_by(ann)) == (1, 0)


def test_no_card_can_be_drawn(ann):
    supply.unpack_ready()
    stocked = [p.pk for p in Puzzle.objects.filter(game="klondike") if p.line.states[-1].stock]
    Puzzle.objects.exclude(pk__in=stocked).update(game="none")
    match = deal(ann, "klondike")
    reply = post_move(ann, match, str(match.position.stock_move))
    assert (reply.status_code, fresh(match).ply) == (422, match.ply)
    assert "neither draw nor discard" in text(reply, ".refusal")


@every_game
def test_a_puzzle_gives_no_help_and_keeps_its_unseen_cards(ann, game):
    match = deal(ann, game)
    client, page = client_of(ann), client_of(ann).get(url("table", match))
    assert not html(page).select("[data-next], [name=aid], .resign")
    assert match.deck not in page.text
    for route in ("hint", "outlook", "show_how"):
        assert client.post(url(route, match), {"ply": match.ply}, headers=HTMX).status_code == 403
    assert client.get(url("game", match)).status_code != 200
    client.post(url("restart", match))
    assert Match.objects.count() == 1


def test_the_level_follows_results_and_a_child_starts_at_the_first(ann):
    assert deal(child_of(ann)).attempt.puzzle.level == 1
    levels = []
    for play in (solve, solve, solve, miss, miss):
        has_risen = "gone up to level" in play(ann, deal(ann)).text
        levels.append((queries.level_of(ann), has_risen))
    assert levels == [(2, False), (3, True), (3, False), (2, False), (2, False)]


def test_a_missed_puzzle_comes_back_days_later_until_it_is_solved(clock, ann, monkeypatch):
    monkeypatch.setattr(supply, "IN_RESERVE", 0)
    miss(ann, missed := deal(ann))
    came_back = []
    for days in (2, 2, 4):
        clock.wait(days=days)
        solve(ann, match := deal(ann))
        came_back.append(match.attempt.puzzle == missed.attempt.puzzle)
    assert came_back == [False, True, False]


@pytest.mark.slow
def test_the_site_finds_more_before_a_player_runs_out(clock, ann):
    child = child_of(ann)
    for _ in range(2):
        miss(child, deal(child, "klondike"))
    before = Puzzle.objects.count()
    clock.wait(seconds=1)
    assert Puzzle.objects.count() == before + 1
    assert Supply.objects.get().due_at is None


def test_a_mistake_in_a_reviewed_game_is_a_puzzle_for_that_player_alone(ann, bob, eve):
    match = endings.resign(make(begin(ann, bob, options=FREE), "draw discard").pk, ann)
    line = history.whole_line(match)
    for _ in range(2):
        supply.from_a_review(match, line, [{"kind": "choice", "step": 0, "seat": 0}])
    own = Puzzle.objects.get()
    assert deal(ann).attempt.puzzle == own
    assert "from a game of your own" in text(solve(ann, Attempt.objects.get().match), ".verdict")
    Puzzle.objects.filter(seat=None).update(game="none")
    assert [queries.next_for(user, [match.game], 1) for user in (bob, eve)] == [None, None]


def test_nobody_else_can_try_a_players_puzzle_again(ann, bob, moderator):
    match = deal(ann)
    for user in (bob, moderator):
        assert client_of(user).post(url("puzzle_again", match)).status_code == 403


def test_only_your_own_profile_shows_your_level_and_what_your_choices_cost(ann, bob):
    match = endings.resign(make(begin(ann, bob, options=FREE), "draw discard draw").pk, ann)
    slip = {"kind": "choice", "better": "t1-f", "is_clear": True, "could": 60}
    slips = [slip | {"step": 0, "seat": 0, "did": 35}, slip | {"step": 2, "seat": 1, "did": 50}]
    match.searches.create(kind="chances", ply=match.ply, found={"moments": slips})
    assert (queries.costs_of(ann), queries.costs_of(bob)) == ([25], [10])
    profile = reverse("profile", args=[ann.username])
    page = client_of(ann).get(profile)
    assert "Puzzle level 2 of 5" in text(page, "#progress")
    assert len(html(page).select("#progress .bar")) == 1
    assert not html(client_of(bob).get(profile)).select("#progress")
