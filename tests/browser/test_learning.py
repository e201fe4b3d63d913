"""A review's better line, and a puzzle, on a phone."""

from playwright.sync_api import expect

from games.matches.actions import endings
from games.models import Match
from puzzles.goals import key_of
from tests.browser.table import PHONE, cards, layout_faults, play
from tests.helpers import begin, fresh, make, url
from tests.matches.test_computer import FREE
from tests.reviews.test_review import moment, reviewed


def test_show_me_plays_the_better_line_and_goes_back_to_the_game(visit, ann, bob):
    match = make(begin(ann, bob, options=FREE), "draw discard draw h-f draw discard draw discard")
    reviewed(endings.resign(match.pk, ann), moment(0, 58, 41))
    page = visit(ann, url("review", match), PHONE)
    page.wait_for_load_state()
    page.get_by_role("link", name="Show me").tap()
    expect(page.locator(".headline")).to_have_text("The better way: move 1 of 1")
    assert cards(page, "t1") == ""
    page.get_by_role("link", name="Back to the game").tap()
    expect(page.locator(".headline")).to_have_text("Move 1: 58% down to 41%")
    assert cards(page, "t1") == "AH"


def test_a_visitor_solves_a_puzzle_and_goes_on_to_the_next(visit):
    page = visit(None, "/", PHONE)
    page.get_by_role("link", name="Puzzles").tap()
    page.get_by_role("button", name="Any game").tap()
    expect(page.locator("#board")).to_have_attribute("data-turn", "you")
    assert layout_faults(page) == []
    match = Match.objects.get()
    while (match := fresh(match)).is_playing:
        play(page, match.attempt.puzzle.ways[key_of(match.rules.view(match.position, match.turn))])
    expect(page.locator(".verdict h3")).to_have_text("Solved!")
    page.get_by_role("button", name="Next puzzle").tap()
    expect(page.locator("#board")).to_have_attribute("data-turn", "you")
    assert match.pk not in page.url
