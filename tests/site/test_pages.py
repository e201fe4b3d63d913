"""The pages round the table: home, chat, profiles and the leaderboard."""

import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.matches.actions import chat, endings
from games.models import Rating
from games.moderation.actions.moderation import Act, moderate
from tests import vectors
from tests.helpers import (
    HTMX,
    KLONDIKE,
    SOLITAIRE,
    begin,
    cards_on,
    client_of,
    contested,
    html,
    invite,
    klondike,
    make,
    opening,
    text,
    url,
)


def test_home_puts_your_turn_first_and_counts_it_in_the_header(ann, bob, eve):
    begin(bob, ann)
    begin(ann, bob, days_a_turn=7)
    urgent = begin(ann, eve, days_a_turn=1)
    page = html(client_of(ann).get("/"))
    assert [h.text for h in page.select("#your-games h2")] == ["Your turn", "Their turn"]
    assert [name.text for name in page.select(".urgent strong")] == ["Eve", "Bob"]
    assert page.title.text.startswith("(2) ")
    assert client_of(ann).get("/matches/next/").url == urgent.get_absolute_url()


@pytest.mark.parametrize("path", ["/", "/lobby/", "/players/Ann/", "/players/", "/inbox/"])
def test_a_longer_list_takes_no_more_queries(ann, player, path):
    client, counts = client_of(ann), []
    for names in ("A", "BCD"):
        for other in map(player, names):
            endings.resign(begin(ann, other, rated=True).pk, other)
            begin(ann, other)
            begin(other, ann, kind="lobby", public=True)
            invite(other, kind="lobby")
            invite(other, kind="player", invited=ann)
            invite(ann, kind="player", invited=player(f"Friend of {other}"))
            klondike(ann)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_coming_back_sums_up_what_was_missed(match, ann):
    make(match, opening(vectors.EXAMPLE, 11))
    latest = html(client_of(ann).get(match.get_absolute_url())).select_one(".latest")
    assert latest.text == "Bob made 1 play. Play it back"
    assert latest.a["href"].endswith("/replay/?ply=7&autoplay")
    client_of(ann).post(url("presence", match), {"here": "yes", "ply": 11})
    assert "Play it back" not in text(client_of(ann).get(match.get_absolute_url()))


def say(user, match, words):
    return client_of(user).post(url("chat", match), {"text": words}, headers=HTMX)


def test_chat_is_text_and_only_for_the_players(ann, bob, eve):
    match = begin(ann, bob, public=True)
    say(ann, match, " <b>hi</b>\r\n{{ 1 }} ")
    assert (
        text(client_of(bob).get(match.get_absolute_url()), "#conversation")
        == "Ann <b>hi</b> {{ 1 }} Report"
    )
    assert "hi&lt;" not in client_of(eve).get(match.get_absolute_url()).text
    assert client_of(eve).get(url("chat", match)).status_code == 403
    assert say(eve, match, "hello").status_code == 403


def test_a_refused_message_is_not_lost(match, ann, time_machine):
    time_machine.move_to(ann.date_joined, tick=False)
    response = say(ann, match, "x" * 501)
    assert "at most 500" in text(response, ".errorlist")
    assert html(response).select_one("[name=text]")["value"] == "x" * 501
    for _ in range(20):
        chat.say(match, ann, "hello")
    response = say(ann, match, "one more")
    assert "20 messages each minute" in text(response, ".errorlist")
    assert html(response).select_one("[name=text]")["value"] == "one more"


def test_only_a_rated_match_moves_ratings_and_only_once(ann, bob):
    endings.resign(begin(ann, bob).pk, bob)
    assert not Rating.objects.exists()
    match = contested(ann, bob)
    for player in (bob, bob, ann):
        client_of(player).post(url("resign", match))
    assert [str(rating) for rating in Rating.objects.order_by("-mu")] == ["1553?", "1447?"]
    assert [rating.matches for rating in Rating.objects.all()] == [1, 1]
    assert "1 Ann 1553?" in text(client_of(bob).get("/players/"))


def test_a_profile_shows_the_record_and_respects_privacy(ann, bob, eve, client):
    endings.resign(contested(ann, bob).pk, bob)
    endings.resign(begin(ann, eve, public=True).pk, ann)

    def opponents(client, **filters):
        return [
            name.text for name in html(client.get("/players/ann/", filters)).select(".rows strong")
        ]

    assert opponents(client) == opponents(client_of(eve)) == ["Eve"]
    assert opponents(client_of(bob)) == opponents(client_of(ann)) == ["Eve", "Bob"]
    assert (
        opponents(client_of(ann), result="won")
        == opponents(client_of(ann), against="BOB")
        == ["Bob"]
    )
    page = client_of(bob).get("/players/Ann/")
    assert "you 0, Ann 1" in text(page)
    assert html(page).select(".chart polyline")


def test_a_profiles_games_come_in_pages(ann, bob):
    for _ in range(21):
        endings.resign(begin(ann, bob).pk, bob)
    pages = [client_of(ann).get("/players/Ann/", {"page": number}) for number in (1, 2)]
    assert [len(html(page).select(".rows li")) for page in pages] == [20, 1]


@pytest.mark.parametrize("game", [SOLITAIRE, KLONDIKE])
def test_anyone_can_step_through_the_example_of_the_rules(client, db, game):
    assert cards_on(client.get(f"/rules/{game}/"), "f") == ""
    assert cards_on(client.get(f"/rules/{game}/?ply=99"), "f").startswith("A")


def test_moves_and_notices_are_worded_when_they_are_shown(match, ann, bob, moderator):
    make(match, "t1-f")
    moderate(Act(moderator, "warn", bob, "Be kind."))
    with connection.cursor() as cursor:
        cursor.execute("UPDATE games_move SET words = 'stale'")
        cursor.execute("UPDATE games_notice SET text = 'stale'")
    assert text(client_of(ann).get(url("table", match)), "#log") == "You played the A♥ to the aces."
    assert "This is a warning from a moderator." in text(client_of(bob).get("/inbox/"))


def test_a_rules_page_links_the_style_of_its_lead(client, db):
    page = client.get(f"/rules/{SOLITAIRE}/").text
    sheets = [Path(finders.find(name)) for name in re.findall(r"css/[\w-]+\.css", page)]
    assert 'class="lead"' in page
    assert any(".lead {" in sheet.read_text() for sheet in sheets)
