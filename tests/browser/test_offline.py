"""Casual patience with a slow connection, or none."""

import json
import re

import pytest
from playwright.sync_api import expect

from games.casual import queries
from games.models import Match
from games.rules.cards import write_cards
from games.rules.records import check_record
from tests import vectors
from tests.browser.table import PHONE, at_ply, cards, click, listening, middle, open_sheet, pile
from tests.helpers import client_of, daily_attempt, entries, fresh, klondike, make, opening, url
from tests.servers import until

pytestmark = pytest.mark.slow

WIN = opening(vectors.KLONDIKE_WIN)
ON_THE_DEVICE = """async () => {
    const held = { ...localStorage, ...sessionStorage };
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const request of await cache.keys()) {
            if (!request.url.includes("/static/"))
                held[request.url] = await (await cache.match(request)).text();
        }
    }
    return held;
}"""
# As on plain http, anywhere but at localhost.
INSECURE = """
    Object.defineProperty(window, "isSecureContext", { value: false });
    for (const name of ["serviceWorker", "locks"]) delete Navigator.prototype[name];
    delete window.caches;
    delete Crypto.prototype.randomUUID;
"""


def make_here(page, moves):
    page.wait_for_load_state()
    for move in moves.split() if isinstance(moves, str) else moves:
        before = page.locator("#board .headline").text_content()
        click(page, move)
        assert page.locator("#board .headline").text_content() != before, move


def kept(page, count):
    expect(page.locator("html")).to_have_attribute("data-kept", str(count))


def cut_off(page):
    listening(page)
    page.wait_for_load_state("networkidle")
    page.context.set_offline(True)


def not_saved(page):
    return page.locator("#board").get_by_text("Not saved yet")


@pytest.fixture
def stopped(server):
    """Stops the server when it is called, and leaves it running for the next test."""
    yield server.kill
    if server.process.poll() is not None:
        server.start()


def test_a_game_is_won_with_the_server_stopped_part_way_and_the_page_reloaded(
    visit, server, stopped, ann
):
    match = klondike(ann)
    page = visit(ann, match, service_workers="allow")
    kept(page, 2)
    make_here(page, WIN[:40])
    at_ply(page, 40)
    stopped()
    make_here(page, WIN[40:120])
    page.reload()
    expect(not_saved(page)).to_be_visible()
    expect(page.locator("#board .headline")).to_have_text("120 moves")
    make_here(page, WIN[120:])
    expect(page.locator(".prompt")).to_contain_text("You have won!")
    server.start()
    expect(page.locator("#result")).to_be_visible()
    assert entries(match).split() == WIN
    assert not fresh(match).helped
    record = client_of(ann).get(url("record", match)).content
    assert check_record(record).endswith("ending: out")


def test_taps_show_at_once_and_those_that_pile_up_go_in_one_request(visit, ann):
    match, held = klondike(ann), []
    page = visit(ann, match)
    page.route("**/save/", lambda route: held.append(route))
    make_here(page, "draw " * 10 + "undo undo redo")
    assert cards(page, "w") == write_cards(match.position.stock[:-10:-1])
    page.evaluate("window.top9 = document.querySelector('#pile-w .card:last-child')")
    for sent in (1, 2):
        until(lambda sent=sent: page.evaluate("1") and len(held) == sent)
        held[-1].continue_()
    at_ply(page, 13)
    assert len(held) == 2
    assert page.evaluate("top9.isConnected")  # The server's board changed nothing.


def test_a_lost_reply_makes_no_move_twice(visit, ann):
    match = klondike(ann)
    page = visit(ann, match)
    page.route("**/save/", lambda route: (route.fetch(), route.abort()), times=2)
    make_here(page, "draw draw draw")
    expect(page.locator("#table")).to_have_attribute("aria-busy", "false")
    at_ply(page, 3)
    expect(not_saved(page)).to_have_count(0)
    assert (entries(match), Match.objects.count()) == ("draw draw draw", 1)


def test_a_networks_login_page_is_not_taken_for_the_sites_answer(visit, ann):
    match = klondike(ann)
    page = visit(ann, match)
    page.route("**/save/", lambda route: route.fulfill(body="<h1>Train Wi-Fi</h1>"), times=1)
    make_here(page, "draw")
    at_ply(page, 1)


def test_moves_outlast_a_closed_tab_on_plain_http_and_any_page_saves_them(visit, ann):
    match, first = klondike(ann), visit(ann, "/privacy/")
    first.context.add_init_script(INSECURE)
    page = first.context.new_page()
    page.goto(match.get_absolute_url())
    first.close()
    cut_off(page)
    make_here(page, WIN[:12])
    page.close()
    assert entries(match) == ""
    page.context.set_offline(False)
    page.context.new_page().goto("/")
    until(lambda: entries(match).split() == WIN[:12])


def test_hints_say_that_they_need_a_connection_and_play_goes_on(visit, ann):
    match = klondike(ann)
    page = visit(ann, match, PHONE)
    cut_off(page)
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".refusal")).to_contain_text("needs a connection")
    make_here(page, "draw")
    click(page, "t2-t3")
    expect(page.locator(".refusal")).to_contain_text("can't go there")
    page.context.set_offline(False)
    at_ply(page, 1)
    assert not fresh(match).helped


def test_a_question_to_the_solver_holds_no_tap_up(visit, ann):
    page = visit(ann, klondike(ann))
    page.route("**/outlook/", lambda route: None)
    open_sheet(page).get_by_role("button", name="Can I still win").click()
    make_here(page, "draw draw undo")


def test_taps_behind_a_request_that_moves_cards_are_made_if_it_fails(visit, ann):
    match, held = klondike(ann), []
    page = visit(ann, match)
    open_sheet(page).get_by_role("button", name="Can I still win").click()
    expect(page.locator(".prompt")).to_contain_text("Yes", timeout=60_000)
    page.route("**/show-how/", lambda route: held.append(route))
    page.get_by_role("button", name="Show me how").click()
    for _ in range(2):
        click(page, "draw")
    until(lambda: page.evaluate("1") and held)
    held[0].abort()
    at_ply(page, 2)
    assert entries(match) == "draw draw"


def test_the_switch_for_safe_cards_works_with_no_connection_and_is_saved(visit, ann):
    match = make(klondike(ann), "t1-t4 t5-t1")
    page = visit(ann, match)
    page.route(re.compile("/(save|aids)/"), lambda route: route.abort())
    open_sheet(page).get_by_label("Play safe cards for me").check()
    expect(page.locator("#board .headline")).to_have_text("3 moves")
    page.reload()
    expect(page.get_by_label("Play safe cards for me")).to_be_checked()
    page.unroute_all()
    until(lambda: page.evaluate("1") and fresh(match).seating[0].aids == ["autoplay"])
    assert queries.entries_after(match, 2, 9) == ["+t5-f"]


def test_two_devices_that_went_different_ways_each_keep_their_line(visit, ann):
    match = klondike(ann)
    page = visit(ann, match)
    make_here(page, WIN[:2])
    at_ply(page, 2)
    cut_off(page)
    make_here(page, WIN[2:6])
    make(match, "undo draw")
    page.context.set_offline(False)
    expect(page.locator("#board .headline")).to_have_text("2 moves")
    expect(page.locator(".refusal")).to_have_count(0)
    make_here(page, "draw")
    at_ply(page, 5)
    page.get_by_role("link", name="Open that game").click()
    expect(page.locator("#board .headline")).to_have_text("6 moves")
    branch = Match.objects.exclude(pk=match.pk).get()
    assert (entries(branch).split(), branch.is_practice) == (WIN[:6], True)
    assert entries(match).split() == [*WIN[:2], "undo", "draw", "draw"]


def test_a_game_that_went_on_elsewhere_is_taken_up_from_there_with_no_connection(visit, ann):
    match = klondike(ann)
    page = visit(ann, match)
    make_here(page, "draw")
    at_ply(page, 1)
    make(match, "draw draw")
    page.route("**/game.json", lambda route: route.abort())
    page.reload()
    cut_off(page)
    make_here(page, "undo")
    expect(page.locator("#board .headline")).to_have_text("2 moves")


def test_two_tabs_with_no_connection_play_one_line(visit, ann):
    match = klondike(ann)
    one = visit(ann, match)
    other = one.context.new_page()
    other.goto(match.get_absolute_url())
    cut_off(other)
    make_here(one, "draw draw")
    expect(other.locator("#board .headline")).to_have_text("2 moves")
    make_here(other, "draw")
    one.context.set_offline(False)
    at_ply(one, 3)
    at_ply(other, 3)
    assert (entries(match), Match.objects.count()) == ("draw draw draw", 1)


def test_if_the_rules_differ_the_server_wins_and_the_player_is_told(visit, ann):
    match = klondike(ann)
    page = visit(ann, match)
    cut_off(page)
    make_here(page, "draw draw")
    page.route(
        "**/save/", lambda route: route.continue_(post_data="ply=0&entries=draw+redeal"), times=1
    )
    page.context.set_offline(False)
    expect(page.locator(".toast")).to_contain_text("didn't accept")
    expect(page.locator("#board .headline")).to_have_text("1 move")
    expect(page.locator("#table")).to_have_attribute("aria-busy", "false")
    make_here(page, "draw")
    at_ply(page, 2)


def test_moves_wait_for_the_next_login_if_the_session_has_ended(visit, ann, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    ann.set_password("a long password")
    ann.save()
    match = klondike(ann)
    page = visit(ann, match)
    cut_off(page)
    make_here(page, "draw draw")
    page.context.clear_cookies()
    page.context.set_offline(False)
    page.get_by_label("Username or email").fill("ann")
    page.get_by_label("Password").fill("a long password")
    page.get_by_role("button", name="Log in").click()
    at_ply(page, 2)


def test_logging_out_takes_a_connection_saves_first_and_leaves_nothing(visit, ann):
    match = klondike(ann)
    page = visit(ann, match, service_workers="allow")
    kept(page, 2)
    page.evaluate("window.send = fetch; window.fetch = () => Promise.reject(); 0")
    make_here(page, "draw draw")
    page.locator(".menu summary").click()
    page.get_by_role("button", name="Log out").click()
    expect(page.locator(".toast")).to_contain_text("needs a connection")
    page.evaluate("window.fetch = send; document.querySelector('.menu form').requestSubmit()")
    expect(page.locator("body")).to_have_attribute("data-owner", "")
    page.goto("/")
    kept(page, 1)
    assert entries(match) == "draw draw"
    assert not re.search(rf"{match.pk}|\bAnn\b", json.dumps(page.evaluate(ON_THE_DEVICE)))


def test_a_full_store_is_said_and_loses_nothing_while_the_page_is_open(visit, ann):
    match = klondike(ann)
    page = visit(ann, match)
    page.evaluate("Storage.prototype.setItem = () => { throw new Error('full') }; 0")
    cut_off(page)
    make_here(page, "draw draw")
    expect(page.locator(".prompt")).to_contain_text("keep this page open")
    page.context.set_offline(False)
    at_ply(page, 2)


def test_the_app_opens_with_no_connection_to_games_and_spare_deals(visit, server, stopped, ann):
    match = make(klondike(ann), "draw")
    page = visit(ann, "/", PHONE, service_workers="allow")
    kept(page, 5)
    expect(page.locator("#your-games li")).to_have_count(1)
    stopped()
    for path in ("/lobby/", "/"):
        page.goto(path)
        expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    expect(page.locator("#under-way a")).to_have_attribute("href", match.get_absolute_url())
    page.locator("#spares a").first.click()
    make_here(page, "draw draw")
    open_sheet(page).get_by_role("button", name="New deal").click()
    expect(page.locator("#under-way li")).to_have_count(2)
    server.start()
    expect(page.locator("#your-games li")).to_have_count(2)
    kept(page, 6)
    assert queries.spares(ann).count() == 3


def test_the_time_played_with_no_connection_counts(visit, ann):
    match, page = klondike(ann), visit(ann, "/")
    Match.objects.update(created_at="2020-01-01T00:00Z")
    page.clock.install()
    page.goto(match.get_absolute_url())
    cut_off(page)
    page.clock.run_for(300_000)
    make_here(page, "draw")
    page.context.set_offline(False)
    at_ply(page, 1)
    assert 300 <= fresh(match).playing_time.total_seconds() < 360


def test_a_daily_deals_page_cache_and_storage_hold_no_unseen_card(visit, ann):
    match = daily_attempt(ann)
    page, replies = visit(ann, make(klondike(ann), "draw"), service_workers="allow"), []
    kept(page, 5)
    page.on("response", lambda reply: match.pk in reply.url and replies.append(reply))
    page.goto(match.get_absolute_url())
    page.wait_for_load_state()
    page.mouse.click(*middle(pile(page, "s")))
    at_ply(page, 1)
    position = fresh(match).position
    seen = {str(card) for cards in (*position.face_up, position.waste) for card in cards}
    sent = page.content() + "".join(reply.text() for reply in replies if reply.status == 200)
    assert set(re.findall(r"(?<![\w-])[2-9TJQKA][CDHS](?![\w-])", sent)) == seen
    page.goto("/")
    kept(page, 5)
    assert match.pk not in json.dumps(page.evaluate(ON_THE_DEVICE))
