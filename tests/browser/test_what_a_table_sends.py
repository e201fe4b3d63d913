"""A move takes one request, a quiet table none, and the computer's turn is paced by the page."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from games.models import Seat
from tests import vectors
from tests.benchmarks.speed import players
from tests.benchmarks.speed.browsers import play_in
from tests.benchmarks.speed.site import running_site
from tests.browser.table import at_ply, cards, listening, middle, pile, play
from tests.helpers import fresh, invite, make, opening
from tests.servers import until

pytestmark = pytest.mark.slow


def settled(page):
    listening(page)
    until(
        lambda: page.evaluate("1") and not Seat.objects.filter(user__isnull=False, here_until=None)
    )
    page.wait_for_load_state("networkidle")
    sent = []

    def note(request):
        if "/static/" not in request.url:  # which come from the cache
            sent.append(re.findall(r"([a-z]+)/", request.url)[-1])

    page.on("request", note)
    return sent


def test_a_move_takes_one_request_and_the_header_follows_the_turn(visit, match, ann, bob):
    pages = {user: visit(user, match) for user in (ann, bob)}
    for page in pages.values():
        expect(page.locator(".here")).to_have_text("At the table")
    sent = [settled(page) for page in pages.values()]
    for ply, move in enumerate(opening(vectors.EXAMPLE, 12), 1):
        play(pages[fresh(match).seat_to_move.user], move)
        for user, page in pages.items():
            at_ply(page, ply)
            is_theirs = fresh(match).seat_to_move.user == user
            expect(page.locator("#alerts .pill")).to_have_count(int(is_theirs))
            assert page.title().startswith("(1) ") == is_theirs
    assert [request for each in sent for request in each] == ["move"] * 12


def test_a_quiet_table_makes_no_request_until_its_socket_goes_deaf(visit, match, ann, bob):
    page, is_deaf, answers = visit(bob, "/healthz"), [], []

    def relay(socket):
        server = socket.connect_to_server()
        server.on_message(lambda data: is_deaf or (socket.send(data), answers.append(data)))

    Seat.objects.update(here_until=None)
    page.route_web_socket("**/ws/", relay)
    page.clock.install()
    visit(ann, match)
    page.goto(match.get_absolute_url())
    sent = settled(page)
    for asked in range(1, 4):
        page.clock.fast_forward(25_000)
        until(
            lambda n=asked: page.evaluate("1") and sum('"table"' in each for each in answers) == n
        )
    assert sent == []

    is_deaf.append(True)
    make(match, "t1-f")
    page.clock.run_for(29_000)
    at_ply(page, 1)


@pytest.fixture
def facing_the_computer(visit, ann):
    """Ann is about to discard, and the computer's reply has several moves."""
    match = make(invite(ann, kind="computer", level="medium"), opening(vectors.EXAMPLE, 6))
    page = visit(ann, "/healthz")
    page.clock.install()
    page.goto(match.get_absolute_url())
    sent = settled(page)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    play(page, "discard")
    until(lambda: page.evaluate("1") and fresh(match).turn == 0)
    expect(page.locator("#log li")).to_have_count(fresh(match).ply)  # the whole turn has arrived
    return page, fresh(match), sent


def test_the_computers_turn_is_shown_a_move_at_a_time_with_no_request(facing_the_computer):
    page, match, sent = facing_the_computer
    told = page.locator("#log li").all_inner_texts()[::-1][7:]
    assert len(told) > 1
    for line in told[:-1]:
        page.clock.run_for(350)
        expect(page.locator(".latest")).to_have_text(line)
        expect(page.locator(".headline")).to_have_text("Computer (medium)'s turn")
    page.clock.run_for(350)
    at_ply(page, match.ply)
    expect(page.locator(".headline")).to_have_text("Your turn")
    assert sent == ["move"]


@pytest.mark.parametrize(("wait", "taps"), [(0, 2), (700, 1), (700, 2)])
def test_a_tap_hurries_the_computer_and_plays_nothing(facing_the_computer, wait, taps):
    """With no wait, the first is the second half of a double tap on Discard."""
    page, match, sent = facing_the_computer
    page.clock.run_for(wait)
    expect(page.get_by_text("Tap the table to hurry it.")).to_have_count(int(wait > 0))
    for _ in range(taps):
        page.mouse.click(*middle(pile(page, "s")))
    at_ply(page, match.ply)
    expect(page.locator("#table")).to_have_attribute("aria-busy", "false")
    assert (cards(page, "h"), sent) == ("", ["move"])


def test_the_benchmark_sends_what_two_browsers_do(browser):
    with running_site(players=20) as site, ThreadPoolExecutor() as without_playwrights_loop:
        real = play_in(browser, site, moves=15, pause=0)
        driven = without_playwrights_loop.submit(
            players.play, site, players.between_people, 1, 6
        ).result()
    assert real.requests == {"move": 15}
    assert driven.requests.keys() - {"board"} == {"move"}
    assert driven.requests.get("board", 0) <= 2  # each page's look in five minutes
