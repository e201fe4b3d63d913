"""Every way of moving a card."""

import pytest
from playwright.sync_api import expect

from games.rules.moves import USUAL_NOTATION
from tests import vectors
from tests.browser.table import (
    DESKTOP,
    PHONE,
    SIDEWAYS,
    at_ply,
    card_for,
    cards,
    drag,
    keys,
    listening,
    middle,
    pile,
    play,
    ply_of,
)
from tests.helpers import begin, entries, klondike, make, opening, set_position
from tests.rules import drawn
from tests.servers import until

pytestmark = pytest.mark.slow
WIN = vectors.KLONDIKE_WIN


def by_dragging(page, text):
    move = USUAL_NOTATION.parse(text)
    drag(page, card_for(page, move), pile(page, move.target))


def swipe(page, start, end):
    touch = page.context.new_cdp_session(page)
    for step in range(7):
        x, y = (a + (b - a) * step / 6 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_mouse_drags_cards_and_runs(visit, ann):
    page = visit(ann, make(klondike(ann), opening(WIN, 10)))
    play(page, "w-t8 t5-t6x3", by_dragging)
    assert entries(ann.seats.get().match).split() == opening(WIN, 12)


def test_a_large_card_goes_where_the_finger_is_though_it_covers_another_place(visit, ann):
    match = set_position(klondike(ann), drawn.klondike("2C", waste="AH", stock="9C"))
    play(visit(ann, match, PHONE), "w-f", by_dragging)
    assert entries(match) == "w-f"


def test_a_refused_card_goes_back_with_the_reason(visit, match, ann):
    page = visit(ann, match)
    by_dragging(page, "t3-t2")
    expect(page.locator(".refusal")).to_contain_text("The 7♣ can't go on the K♦")
    assert (cards(page, "t2"), cards(page, "t3")) == ("KD", "7C")
    play(page, "t1-f draw h-t2 draw h-t1 draw")
    play(page, ["discard"], lambda page, _: pile(page, "w").click())
    assert cards(page, "w") == "9S"


def test_a_finger_taps_drags_and_double_taps(visit, match, ann):
    page = visit(ann, match, PHONE)
    pile(page, "t1").locator(".card").dblclick()
    at_ply(page, 1)
    pile(page, "s").tap()
    at_ply(page, 2)
    pile(page, "h").tap()
    assert page.locator(".lit").evaluate_all("p => p.map(p => p.dataset.pile)") == ["t1", "t2"]
    pile(page, "t2").tap()
    at_ply(page, 3)
    pile(page, "s").tap()
    at_ply(page, 4)
    swipe(page, middle(pile(page, "h")), middle(pile(page, "t1")))
    at_ply(page, 5)
    assert (cards(page, "t1"), page.evaluate("scrollY")) == ("QH", 0)


def test_scrolling_a_phone_moves_no_card(visit, match, ann):
    page = visit(ann, match, PHONE)
    page.evaluate("document.body.style.paddingBottom = '400px'")  # or there is nothing to scroll
    x, y = middle(pile(page, "t1"))
    swipe(page, (x, y + 250), (x, y))
    page.wait_for_function("() => scrollY > 0")
    assert page.locator(".carried, [aria-pressed=true]").count() == 0


def test_in_free_play_nothing_lights_up_and_a_double_tap_does_nothing(visit, ann, bob):
    match = begin(ann, bob, options={"plays": "free"})
    page = visit(ann, match)
    pile(page, "t1").locator(".card").dblclick()
    expect(page.locator(".offered")).to_have_count(7)
    assert page.locator(".lit").count() == 0
    play(page, "draw")
    assert entries(match) == "draw"


def test_klondike_is_played_to_the_end_by_keyboard(visit, ann):
    moves = opening(WIN)
    page = visit(ann, make(klondike(ann), moves[:-30]))
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Pick up a card")
    page.keyboard.press("Escape")
    play(page, moves[-30:], keys)
    expect(page.locator("#announcer")).to_contain_text("You won!")


def test_the_keys_of_two_piles_move_the_run_that_fits(visit, ann):
    match = set_position(klondike(ann), drawn.klondike("9H | 2C / 8S 7D", stock="9C"))
    page = visit(ann, match)
    page.wait_for_load_state()
    page.keyboard.type("21")
    until(lambda: entries(match) == "t2-t1x2")


def test_a_match_is_played_to_the_end_by_keyboard_and_announced(visit, match, ann, bob):
    moves, states = opening(vectors.EXAMPLE), vectors.positions(vectors.EXAMPLE)
    first = len(moves) - 45
    make(match, moves[:first])
    pages = visit(ann, match), visit(bob, match)
    for page in pages:
        listening(page)
    for ply in range(first, len(moves)):
        at_ply(pages[states[ply].turn], ply)
        play(pages[states[ply].turn], [moves[ply]], keys)
    expect(pages[1].locator("#announcer")).to_contain_text(
        "Ann played the jack of spades into a space. Ann won."
    )
    assert pages[1].locator("#announcer").text_content().count("Ann won.") == 1


def test_tab_arrows_and_enter_suffice_and_focus_survives_every_swap(visit, match, ann):
    page = visit(ann, match)
    focused = page.locator(":focus")
    while page.evaluate("document.activeElement.dataset.card") != "AH":
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(focused).to_have_accessible_name("Move to: The aces: hearts")
    page.keyboard.press("Enter")
    at_ply(page, 1)
    expect(focused).to_have_accessible_name("ace of hearts")
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    at_ply(page, 2)
    expect(focused).to_have_accessible_name("queen of spades")
    page.keyboard.press("ArrowLeft")
    expect(focused).to_have_accessible_name("Stock, 23 cards")


@pytest.mark.parametrize("vector", [vectors.EXAMPLE, WIN], ids=["solitaire", "klondike"])
def test_both_games_are_won_without_javascript(visit, ann, bob, vector):
    moves = opening(vector)
    match = make(klondike(ann) if vector is WIN else begin(ann, bob), moves[:-5])
    page = visit(ann, match, java_script_enabled=False)
    for text in moves[-5:]:
        ply = ply_of(page)
        if "-" in text:
            card_for(page, USUAL_NOTATION.parse(text)).click()
        page.locator(f'[name=move][value="{text}"]').first.click()
        at_ply(page, ply + 1)
    expect(page.locator(".verdict h3")).to_have_text("You won!")


@pytest.mark.parametrize("device", [DESKTOP, PHONE, SIDEWAYS], ids=["desktop", "phone", "sideways"])
def test_every_card_of_the_longest_pile_can_be_read_and_picked(visit, ann, device):
    ann.find_it = True  # so that a card with no move is picked up too
    ann.save()
    page = visit(ann, set_position(klondike(ann), drawn.longest_pile()), device)
    size = device["viewport"]
    for part in page.locator(".pile, .card svg, .toolbar > *").all():
        box = part.bounding_box()
        assert 0 <= box["x"] <= box["x"] + box["width"] <= size["width"]
        assert 0 <= box["y"] <= box["y"] + box["height"] <= size["height"] + 1
    index = float(
        page.locator(".felt").evaluate("f => getComputedStyle(f).getPropertyValue('--strip')")
    )
    for card in pile(page, "t9").locator("[data-card]").all():
        box = card.bounding_box()
        assert box["height"] >= index * box["width"]
        (page.touchscreen.tap if device != DESKTOP else page.mouse.click)(*middle(card))
        expect(card).to_have_attribute("aria-pressed", "true")
