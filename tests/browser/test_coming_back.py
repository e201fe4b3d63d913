"""The moves that a player missed play out on the table."""

import pytest
from playwright.sync_api import expect

from tests import vectors
from tests.browser.table import PHONE, at_ply, cards, listening, middle, pile, play
from tests.helpers import fresh, make, opening
from tests.servers import until

pytestmark = pytest.mark.slow
MOVES = opening(vectors.EXAMPLE, 11)
LIVELY = {"reduced_motion": "no-preference"}
NOTE_HANDS = """
    window.hands = [];
    new MutationObserver(() => {
        const held = document.querySelector("[data-replaying] #pile-h .card")?.dataset.card;
        if (held && held !== hands.at(-1)) hands.push(held);
    }).observe(document, { subtree: true, childList: true });
"""


def set_hidden(page, hidden):
    page.evaluate(
        """value => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def sees_them_played_out(page):
    page.wait_for_function("() => hands.length === 2")
    expect(page.locator(".headline")).to_have_text("Your turn")
    assert page.evaluate("hands") == ["AC", "5S"]
    expect(page.locator(".changed")).to_have_count(2)
    expect(page.locator("#announcer")).to_contain_text("Bob made 1 play.")
    play(page, "draw")
    expect(page.locator(".changed")).to_have_count(0)


def test_on_a_fresh_load(visit, match, ann):
    page = visit(ann, "/", PHONE, **LIVELY)
    page.add_init_script(NOTE_HANDS)
    page.goto(make(match, MOVES).get_absolute_url())
    sees_them_played_out(page)


@pytest.mark.parametrize("heard", [True, False], ids=["listening", "asleep"])
def test_in_a_tab_that_was_left_open(visit, match, ann, bob, heard):
    page = visit(ann, make(match, MOVES[:7]), PHONE, **LIVELY)
    listening(page)
    page.wait_for_load_state("networkidle")
    page.evaluate(f"() => {{ {NOTE_HANDS} }}")
    set_hidden(page, True)
    if heard:
        play(visit(bob, match), MOVES[7:])
        at_ply(page, 11)
    else:
        make(match, MOVES[7:])
    set_hidden(page, False)
    sees_them_played_out(page)


def test_a_tap_skips_them_and_plays_nothing_and_they_are_not_shown_twice(visit, match, ann):
    page = visit(ann, "/", PHONE, **LIVELY)
    page.clock.install()
    page.clock.pause_at("2030-01-01")
    page.goto(make(match, MOVES).get_absolute_url())
    expect(page.get_by_role("button", name="Skip")).to_be_visible()
    assert cards(page, "o") == ""
    page.touchscreen.tap(*middle(pile(page, "s")))
    expect(page.locator(".headline")).to_have_text("Your turn")
    assert (cards(page, "o"), fresh(match).ply) == ("5S", 11)
    until(lambda: match.seats.get(user=ann).seen_ply == 11)
    assert "data-away-since" not in page.reload().text()


def test_the_table_is_there_even_if_they_cannot_be_fetched(visit, match, ann):
    page = visit(ann, "/", PHONE, **LIVELY)
    page.route("**/missed/*", lambda route: None)
    page.goto(make(match, MOVES).get_absolute_url())
    play(page, "draw")


def test_the_end_of_a_match_is_played_out_with_its_words(visit, match, bob):
    page = visit(bob, "/", PHONE, **LIVELY)
    page.goto(make(match, vectors.EXAMPLE["moves"]).get_absolute_url())
    expect(page.get_by_text("While you were away")).to_be_visible()
    expect(page.locator(".verdict h3")).to_have_text("Ann won.")
