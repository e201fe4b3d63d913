"""The result, the chat's count, the preferences, and the table without JavaScript."""

from datetime import timedelta

import pytest

from games.matches.actions import chat, endings
from games.models import Match
from tests.helpers import client_of, html, invite, klondike, make, set_position, text, url
from tests.rules import drawn


def win(player, draws, minutes):
    match = make(klondike(player), "draw " * draws)
    Match.objects.filter(pk=match.pk).update(playing_time=timedelta(minutes=minutes))
    last_card = drawn.klondike("KH", foundations="KC KC KD KD KS KS KH QH")
    return make(set_position(match, last_card), "t1-f")


def feats(player, match):
    return [each.text for each in html(client_of(player).get(url("board", match))).select(".feat")]


def test_a_win_says_what_was_a_personal_best_and_goes_on_saying_it(ann):
    first, second = win(ann, 5, minutes=9), win(ann, 2, minutes=12)
    endings.resign(make(klondike(ann), "draw").pk, ann)
    third, fourth = win(ann, 2, minutes=4), win(ann, 3, minutes=20)
    assert [feats(ann, each) for each in (first, second, third, fourth)] == [
        ["Your first win!"],
        [
            "A personal best: 3 moves fewer than any win before.",
            "2 wins in a row, your longest run.",
        ],
        ["A personal best: quicker than any win before."],
        ["2 wins in a row."],
    ]


def test_a_result_has_one_obvious_next_thing_and_a_score_against_each_computer(ann):
    for level in ("hard", "easy", "easy"):
        match = invite(ann, kind="computer", level=level)
        endings.resign(make(match, "t1-f").pk, ann)
    response = client_of(ann).get(url("board", match))
    assert text(response, ".verdict p") == "Matches: you 0, Computer (easy) 2"
    assert [each.text for each in html(response).select(".verdict .primary")] == ["Rematch"]


def unread(player, match):
    return len(html(client_of(player).get(url("table", match))).select("#conversation .unread"))


def test_messages_are_unread_until_they_are_seen_or_answered(match, ann, bob):
    for words in ("One", "Two", "Three"):
        chat.say(match, bob, words)
    assert (unread(ann, match), unread(bob, match)) == (3, 0)
    first, second, _ = match.messages.order_by("pk").values_list("pk", flat=True)
    for read in (second, first, 10**6, 10**30, -1, "x"):
        client_of(ann).post(url("presence", match), {"here": "yes", "read": read})
        assert unread(ann, match) == 1
    chat.say(match, ann, "Four")
    assert (unread(ann, match), unread(bob, match)) == (0, 1)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (("Sam", " sam "), ["Sam", "sam (2)"]),
        (("Player 2", ""), ["Player 2", "Player 2 (2)"]),
        (("x" * 30, "X" * 30), ["x" * 30, "X" * 26 + " (2)"]),
        (("Sam", "Samantha"), ["Sam", "Samantha"]),
    ],
)
def test_two_players_on_one_device_are_told_apart(ann, typed, shown):
    terms = {"opponent": "device", "starts": "me", "your_name": typed[0], "their_name": typed[1]}
    client_of(ann).post("/matches/new/", terms)
    assert [seat.name for seat in Match.objects.get().seating] == shown


def test_preferences_dress_the_table_and_lead_back_to_it(match, ann):
    client, table = client_of(ann), match.get_absolute_url()
    link = html(client.get(table)).find("a", string="Cards, felt and taps")["href"]
    chosen = {"theme": "light", "back": "waves", "felt": "wine", "two_taps": "on"}
    page = client.post(link, chosen, follow=True)
    assert page.redirect_chain[-1][0] == table
    assert html(page).html["class"] == ["two-taps", "back-waves", "felt-wine"]


@pytest.mark.parametrize("elsewhere", ["//example.org/", "https://example.org/", "home"])
def test_a_form_from_before_these_choices_keeps_one_tap_and_the_felt(player, elsewhere):
    client = client_of(player("Ann", felt="blue"))
    page = client.post(f"/accounts/preferences/?next={elsewhere}", {"theme": "dark"}, follow=True)
    assert page.redirect_chain[-1][0] == "/accounts/preferences/"
    assert html(page).html["class"] == ["felt-blue"]


def test_without_javascript_a_table_looks_again_only_for_the_computer(match, ann, bob):
    def ways(player, game):
        page = html(client_of(player).get(url("table", game)))
        return [each.name for each in page.select("noscript meta, noscript .look-again")]

    assert (ways(ann, match), ways(bob, match)) == ([], ["a"])
    assert ways(ann, invite(ann, kind="computer", level="easy", seat=1)) == ["meta", "a"]
