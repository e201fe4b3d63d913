"""The daily deal, on each player's own date."""

from datetime import date, timedelta

import pytest
from django.test import Client
from django.urls import reverse

from games.deals.actions import daily
from games.matches.actions import endings
from games.matches.queries import scores
from games.models import Entrant, Event, Match
from tests import vectors
from tests.helpers import KLONDIKE, client_of, fresh, html, make, opening, post_move, text, url

FOUND_A_CARD = "t1-t4 t5-t1 t5-f"
CALIFORNIA, TOKYO, HAWAII = "America/Los_Angeles", "Asia/Tokyo", "Pacific/Honolulu"


@pytest.fixture(autouse=True)
def deals(clock):
    """It is noon UTC on 1 March."""
    days = {day: daily.deal_of(date(2027, 3, day)) for day in range(1, 7)}
    Event.objects.update(deck=vectors.KLONDIKE_WIN["deck"], salt="salt")
    return days


def at(zone, user):
    client = client_of(user) if user else Client()
    client.cookies["tz"] = zone
    client.get("/")
    return client


def enter(client, path="/daily/", moves=FOUND_A_CARD):
    return make(Match.objects.get(pk=client.post(path).url.split("/")[-2]), moves)


def streak(client):
    shown = html(client.get("/daily/")).select_one(".streak")
    return int(shown.text.split()[0]) if shown else 0


def day_on_the_calendar(client, number, path="/daily/"):
    return html(client.get(path)).select_one(f'.calendar a[aria-label^="{number} March"]')


def test_each_player_gets_the_deal_of_their_own_date(clock, ann, bob, deals):
    clock.wait(hours=13)
    assert text(at(CALIFORNIA, ann).get("/daily/"), "h1") == "The deal of 1 March 2027"
    assert text(at(TOKYO, bob).get("/daily/"), "h1") == "The deal of 2 March 2027"
    assert at(CALIFORNIA, ann).post(deals[2].get_absolute_url()).status_code == 403


def test_a_californian_plays_all_evening_and_is_told_when_time_is_short(clock, ann):
    clock.wait(hours=11)
    client = at(CALIFORNIA, ann)
    match = enter(client, moves="draw")
    clock.wait(hours=8)
    assert text(post_move(ann, match, "draw"), ".deadline") == "Daily deal"
    stamp = html(client.get(url("board", match))).select_one("#board")["data-stamp"]
    clock.wait(hours=4, minutes=30)
    assert (
        text(client.get(url("board", match), {"unless": stamp}), ".deadline")
        == "Closes in 30 minutes"
    )
    clock.wait(minutes=30)
    assert fresh(match).ending == "closed"


def test_nothing_of_it_is_open_until_its_date_has_ended_everywhere(clock, ann, deals):
    client = at(TOKYO, ann)
    match = enter(client)
    for name in ("outlook", "show_how"):
        assert client.post(url(name, match), {"ply": 3}).status_code == 403
    match = endings.resign(match.pk, ann)
    unranked = reverse("play_unranked", args=[deals[1].pk])
    asked = [(client.get, url(name, match)) for name in ("replay", "record", "review")]
    asked += [(client.post, url(name, match)) for name in ("review", "practice", "restart")]
    asked += [(client.post, unranked)]
    clock.wait(hours=23, minutes=59)
    assert {ask(path).status_code for ask, path in asked} == {403}
    assert "/re" not in str(html(client.get(url("table", match))).select(".verdict, .log + p"))
    clock.wait(minutes=1)
    assert [ask(path).status_code for ask, path in asked] == [200] * 3 + [302] * 4


def test_a_streak_takes_a_card_on_a_foundation(clock, ann):
    client = at("UTC", ann)
    match = enter(client, moves="draw")
    assert streak(client) == 0
    make(match, FOUND_A_CARD)
    assert streak(client) == 1


def test_a_day_earned_with_one_move_before_that_rule_stands(clock, ann):
    client = at("UTC", ann)
    enter(client, moves="draw")
    Entrant.objects.update(streak_needs=Entrant.Needs.MOVE)
    clock.wait(days=1)
    enter(client)
    assert streak(client) == 2


def test_a_game_begun_before_midnight_counts_though_its_card_comes_after(clock, ann):
    clock.wait(hours=11, minutes=59)
    match = enter(at("UTC", ann), moves="draw")
    clock.wait(minutes=5)
    make(match, FOUND_A_CARD)
    assert streak(at("UTC", ann)) == 1


def test_changing_zone_gives_no_second_attempt(clock, ann):
    match = endings.resign(enter(at(TOKYO, ann)).pk, ann)
    clock.wait(hours=12)
    assert at(HAWAII, ann).post("/daily/").url == match.get_absolute_url()


@pytest.mark.parametrize("how", ["browser", "preferences", "htmx", "address", "guest"])
def test_a_missed_day_cannot_be_mended_from_another_zone(clock, ann, deals, how):
    enter(at(TOKYO, ann))
    clock.wait(hours=36)  # 3 March in Tokyo, and still the 2nd in Hawaii
    client = at(
        {"browser": HAWAII, "guest": HAWAII}.get(how, TOKYO), None if how == "guest" else ann
    )
    if how == "preferences":
        client.post(
            "/accounts/preferences/", {"time_zone": HAWAII, "theme": "light", "mail": ann.mail}
        )
        assert "2 March" in text(client.get("/daily/"), "h1")
    elif how == "htmx":
        client.cookies["tz"], client.defaults["HTTP_HX_REQUEST"] = HAWAII, "true"
    match = enter(client, deals[2].get_absolute_url())
    if how == "guest":
        client.post("/accounts/login/", {"login": "Ann", "password": "a long password"})
    assert fresh(match).seating[0].user == ann
    assert "not a day of a streak" in text(at(TOKYO, ann).get(deals[2].get_absolute_url()))
    clock.wait(hours=12)
    home = at(TOKYO, ann)
    enter(home, deals[3].get_absolute_url())
    assert streak(home) == 1


@pytest.mark.parametrize("west", [CALIFORNIA, "UTC"])
def test_a_second_device_in_a_later_zone_makes_no_day_late(clock, ann, west):
    phone, tablet = at(west, ann), at(TOKYO, ann)
    enter(phone)
    clock.wait(days=1, hours=6)
    assert "3 March" in text(tablet.get("/daily/"), "h1")
    enter(phone)
    assert streak(phone) == streak(tablet) == 2


def test_going_to_and_fro_does_not_make_a_new_zone_an_old_one(clock, ann):
    enter(at(TOKYO, ann))
    clock.wait(hours=36)
    for zone in (HAWAII, TOKYO):
        at(zone, ann)
    client = at(HAWAII, ann)
    enter(client)
    assert "not a day of a streak" in text(client.get("/daily/"))


def test_the_streaks_countdown_is_in_real_time_when_the_clocks_change(clock, ann):
    clock.wait(days=25)
    daily.deal_of(date(2027, 3, 26))
    Event.objects.update(deck=vectors.KLONDIKE_WIN["deck"])
    client = at("America/Nuuk", ann)
    enter(client)
    clock.wait(days=1, hours=12, minutes=30)  # It is 22:30 there, and 23:00 will be midnight.
    assert "Your streak ends in 30 minutes" in text(client.get("/"), "main")


@pytest.mark.parametrize("way_in", ["signup", "login"])
def test_a_guests_streak_comes_along_while_yesterdays_deal_is_still_open(clock, ann, way_in):
    enter(at(TOKYO, ann if way_in == "login" else None))
    guest = at(TOKYO, None)
    for _ in range(2):
        clock.wait(days=1)
        enter(guest)
    clock.wait(hours=10)  # the next morning
    name = {"signup": {"username": "Keiko"}, "login": {"login": "Ann"}}[way_in]
    secret = {"password": "a long password", "password1": "a long password"}
    guest.post(f"/accounts/{way_in}/", name | secret)
    assert not guest.get("/").context["user"].is_guest
    assert streak(guest) == {"signup": 2, "login": 3}[way_in]


def test_a_guest_who_has_played_is_not_promised_a_place():
    guest = at("UTC", None)
    assert "before your first move" in text(guest.get("/daily/"))
    match = enter(guest)
    assert "Daily deal" in text(guest.get(url("table", match)), ".standing")
    assert "your place" not in text(guest.get(url("resign", match)), "main")
    ended = guest.post(url("resign", match), follow=True)
    assert "1 of 104 cards." in text(ended, ".verdict")
    page = text(guest.get("/daily/"), "main")
    assert "Nobody has a place yet." in page
    assert "To have a place in tomorrow's standings" in page
    assert "before your first move" not in page


def test_a_closed_day_shows_the_game_that_was_played_unranked(clock, ann, deals):
    clock.wait(days=2)
    client = at("UTC", ann)
    enter(client)
    match = enter(client, reverse("play_unranked", args=[deals[1].pk]))
    day = html(client.get(deals[1].get_absolute_url())).select_one("#day")
    assert day.find("a", string="Carry on unranked")["href"] == match.get_absolute_url()
    assert not day.select(".streak")
    endings.resign(match.pk, ann)
    assert "Unranked: 1 of 104 cards." in text(client.get(deals[1].get_absolute_url()), "#day")


def test_a_newcomer_in_the_west_loses_nothing_by_having_been_thought_in_utc(clock, ann):
    clock.wait(hours=14)
    for days in (1, 2):
        enter(at(CALIFORNIA, ann))
        assert streak(at(CALIFORNIA, ann)) == days
        clock.wait(days=1)


def test_late_in_the_day_a_streak_at_stake_says_how_long_is_left(clock, ann):
    enter(at("UTC", ann))
    clock.wait(days=1)
    assert "streak ends" not in text(at("UTC", ann).get("/"))
    clock.wait(hours=10)
    for page in ("/", "/daily/"):
        assert "Your streak ends in 2 hours" in text(at("UTC", ann).get(page))


def test_the_calendar_has_each_days_result_and_closed_days_play_unranked(clock, ann, deals):
    client = at("UTC", ann)
    enter(client, moves=opening(vectors.KLONDIKE_WIN))
    clock.wait(days=1)
    enter(client)
    clock.wait(days=3)
    missed = day_on_the_calendar(client, 3)["href"]
    assert "Play it unranked" in text(client.get(missed), "#day")
    game = enter(client, f"{missed}unranked/")
    assert client.post(f"{missed}unranked/").url == game.get_absolute_url()
    assert (game.deck, game.event, game.salt != "salt") == (
        vectors.KLONDIKE_WIN["deck"],
        None,
        True,
    )
    labels = [day_on_the_calendar(client, number)["aria-label"] for number in range(1, 6)]
    assert [label.split(": ")[1] for label in labels] == [
        "won",
        "1 on the foundations",
        "1 on the foundations, unranked",
        "not played",
        "not played",
    ]
    assert not day_on_the_calendar(client, 6)
    assert not html(client.get(missed)).select("#standings tbody tr")
    assert streak(client) == 0
    assert scores.solo_statistics(ann, KLONDIKE).played == 2


@pytest.mark.parametrize(
    "month",
    ["2027-02", "2027-13", "0001-01", "9999-12", "x", "1" * 5000 + "-1", "2027-" + "9" * 30],
)
def test_any_month_that_is_asked_for_gives_a_calendar(client, month):
    shown = text(client.get("/daily/", {"month": month}), "#month")
    assert shown == ("February 2027" if month == "2027-02" else "March 2027")


def test_anybody_can_watch_the_best_game_of_the_latest_closed_deal(clock, ann, bob, client):
    best, other = enter(at("UTC", ann), moves=opening(vectors.KLONDIKE_WIN)), enter(at("UTC", bob))
    assert "Watch" not in text(client.get("/daily/"))
    assert client.get(url("replay", best)).status_code == 302
    clock.wait(days=1)
    link = html(client.get("/daily/")).select_one("#standings a.button")
    assert link.text == "Watch Ann win the deal of 1 March"
    assert client.get(link["href"]).status_code == 200
    assert client.get(url("replay", other)).status_code == 302


def test_a_result_to_share_names_no_card(clock, ann):
    client = at("UTC", ann)
    match = enter(client, moves=opening(vectors.KLONDIKE_WIN, 200))
    assert not html(client.get("/daily/")).select("#to-share")
    score = endings.resign(match.pk, ann).score
    bar = "🟩" * (score // 13) + "⬜" * (8 - score // 13)
    assert html(client.get("/daily/")).select_one("#to-share").text.splitlines() == [
        "Double Klondike, 1 March 2027",
        f"{bar} {score} of 104 cards.",
        "http://testserver/daily/",
    ]


def test_a_deal_is_open_for_fifty_hours(clock, deals):
    hours = 0
    for _ in range(100):
        hours += deals[3].is_open
        clock.traveller.shift(timedelta(hours=1))
    assert hours == 50
