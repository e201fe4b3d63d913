"""What a screen reader is given at a table. Each case is one that Orca stumbled on."""

import pytest
from playwright.sync_api import expect

from games.models import Match
from tests.browser.table import at_ply, keys, pile
from tests.helpers import begin, entries, klondike, make, set_position
from tests.rules import drawn
from tests.rush import helpers as rush

pytestmark = pytest.mark.slow


def test_a_screen_reader_is_led_from_the_stock_to_the_card_to_its_place(visit, match, ann):
    page = visit(ann, match)
    page.wait_for_load_state()
    keys(page, "t1-f")
    at_ply(page, 1)
    expect(page.locator("[data-pile=f]:focus-within [data-card]")).to_have_count(1)
    page.get_by_role("button", name="Turn a card").press("Enter")
    turned = pile(page, "h").get_by_role("button")
    expect(turned).to_be_focused()
    name = turned.get_attribute("aria-label")
    expect(page.locator("#announcer")).to_contain_text(f"You turned up the {name}.")
    page.keyboard.press("Enter")
    expect(page.locator(".place:focus")).to_be_visible()
    page.keyboard.press("Enter")
    at_ply(page, 3)


def test_a_second_enter_takes_the_most_obvious_place_and_not_the_first(visit, ann, bob):
    match = set_position(begin(ann, bob), drawn.solitaire("2C | AH | 9C | KD"))
    page = visit(ann, match)
    page.wait_for_load_state()
    page.get_by_role("button", name="ace of hearts").press("Enter")
    expect(page.locator(".place:visible")).to_have_count(2)
    expect(page.locator(":focus")).to_have_accessible_name("Move to: The aces: hearts")


def test_the_focus_stays_on_the_cards_while_a_move_is_on_its_way(visit, match, ann):
    page = visit(ann, match)
    page.wait_for_load_state()
    page.route("**/move/", lambda route: None)
    page.get_by_role("button", name="ace of hearts").press("Enter")
    page.keyboard.press("Enter")
    expect(page.get_by_role("toolbar").locator(":focus")).to_have_accessible_name("ace of hearts")


def test_the_arrows_reach_every_card_by_name_in_the_opponents_turn(visit, match, bob):
    page = visit(bob, make(match, "t1-f draw h-t2"))
    page.wait_for_load_state()
    pile(page, "t1").focus()
    for key, name in [("Right", "queen of spades"), ("Up", "king of diamonds")]:
        page.keyboard.press(f"Arrow{key}")
        expect(page.locator(":focus")).to_have_accessible_name(name)


def test_n_and_a_key_that_can_do_nothing_say_how_things_stand_each_time(visit, match, ann):
    page = visit(ann, match)
    page.wait_for_load_state()
    for key in "nxz":  # Z is no key of ours.
        page.keyboard.press(key)
    first, second = page.locator("#announcer > *").all_text_contents()
    assert first != second
    assert first.strip() == second.strip()
    assert first.startswith("Your turn. The ace of hearts must go to the aces")
    assert first.strip().endswith("Bob: 24 cards. Ann: 24 cards.")
    assert entries(match) == ""


def test_a_dialog_takes_the_focus_itself_so_that_its_opening_is_heard(visit, match, ann):
    page = visit(ann, match)
    page.wait_for_load_state()
    more = page.get_by_role("button", name="More")
    for key in ("Enter", "?"):
        more.press(key)
        expect(page.get_by_role("dialog")).to_be_focused()
        page.keyboard.press("Escape")
        expect(more).to_be_focused()
    more.press("Enter")
    page.get_by_role("button", name="Keys").press("Enter")
    expect(page.get_by_role("dialog", name="Keys")).to_be_focused()


def test_a_hint_is_said_again_when_it_is_asked_for_again(visit, ann):
    page = visit(ann, klondike(ann))
    page.wait_for_load_state()
    lines = page.locator("#announcer > *")
    for count in (1, 2):
        page.get_by_role("toolbar").get_by_role("button", name="Hint").press("Enter")
        expect(lines.filter(has_text=page.locator(".advice").inner_text()[:4])).to_have_count(count)


def test_a_rush_starts_at_the_stock_and_n_tells_the_score(visit, ann, bob):
    match = rush.run(rush.race(ann, bob, deck=rush.ONE_ACE), "1:t1-f")
    Match.objects.update(wake_at=None, due_at=None)  # Its time stands still.
    page = visit(bob, match)
    expect(pile(page, "s").locator(".tap")).to_be_focused()
    page.keyboard.press("n")
    expect(page.locator("#announcer")).to_contain_text("Ann: Points 1. You: Points 0.")


def refused_sign_up(visit, script):
    page = visit(path="/accounts/signup/")
    page.add_init_script(script)
    page.fill("[name=username]", "Cy")
    page.fill("[name=password1]", "abc")
    page.keyboard.press("Enter")
    return page


def test_a_refused_form_goes_to_its_first_error_once_it_has_loaded(visit):
    page = refused_sign_up(visit, "onload = () => (window.early = document.activeElement.tagName)")
    expect(page.locator("[name=password1][aria-invalid]")).to_be_focused()
    assert page.evaluate("window.early") == "BODY"


def test_a_refused_form_leaves_the_focus_where_the_visitor_put_it(visit):
    script = """onload = () => {
        document.querySelector("[name=username]").focus();
        setTimeout(() => (window.late = document.activeElement.name), 1000);
    }"""
    page = refused_sign_up(visit, script)
    assert page.wait_for_function("() => window.late").json_value() == "username"
