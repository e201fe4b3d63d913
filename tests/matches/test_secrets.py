"""Unseen cards never leave the server, and private matches stay private."""

import re

import pytest
from django.utils import timezone

from games.deals.actions import daily
from games.matches.actions import chat, endings, rematches, start
from games.matches.actions.terms import Deal, Terms
from games.models import Match
from games.rules.cards import parse_cards
from tests import vectors
from tests.helpers import (
    KLONDIKE,
    begin,
    cards_on,
    client_of,
    html,
    invite,
    klondike,
    make,
    opening,
    post_move,
    text,
    url,
)


def responses(user, match):
    client = client_of(user)
    paths = [url(name, match) for name in ("table", "board", "replay", "record")]
    paths += [f"{url('replay', match)}?ply={ply}" for ply in (3, 9999)]
    paths += [f"{url('missed', match)}?since=0"]
    pages = "".join(client.get(path).text for path in paths)
    pages += post_move(user, match, "t3-f").text
    assert match.salt not in pages
    pages = pages.replace(match.pk, "ID").replace(match.fingerprint, "FINGERPRINT")
    return re.sub(r'(csrfmiddlewaretoken" value|data-seconds)="[^"]*"', "", pages)


def with_unseen_cards_reversed(deck, unseen):
    cards = deck.split()
    cards[unseen] = cards[unseen][::-1]
    return " ".join(cards)


def with_standings(player, deck):
    terms = Terms("double-klondike", "solo", event=daily.deal_of(timezone.localdate()))
    return start.create(player, terms, Deal(parse_cards(deck)))


def test_two_deals_that_differ_only_in_unseen_cards_give_the_same_pages(ann, bob, time_machine):
    time_machine.move_to(ann.date_joined, tick=False)
    for vector, unseen, deal in [
        (vectors.EXAMPLE, slice(3, 48), lambda deck: begin(ann, bob, deck=deck)),
        (vectors.KLONDIKE_WIN, slice(46, 104), lambda deck: with_standings(ann, deck)),
        *(
            (vectors.GOING_OUT, stock, lambda deck: begin(ann, bob, vectors.GOING_OUT, deck=deck))
            for stock in (slice(35, 52), slice(87, 104))
        ),
    ]:
        decks = [vector["deck"], with_unseen_cards_reversed(vector["deck"], unseen)]
        one, other = (make(deal(deck), opening(vector, 7)) for deck in decks)
        assert one.deck != other.deck
        for seat in one.seating:
            assert responses(seat.user, one) == responses(seat.user, other)


@pytest.mark.parametrize("name", ["table", "board", "replay", "record"])
def test_a_private_match_is_for_its_players(match, ann, eve, client, name):
    endings.resign(match.pk, ann)
    assert client_of(ann).get(url(name, match)).status_code == 200
    assert client_of(eve).get(url(name, match)).status_code == 403
    assert client.get(url(name, match)).url.startswith("/accounts/login/")


def test_anyone_may_watch_a_public_match_but_not_take_its_invitation(ann, bob, eve, client):
    waiting = invite(ann, public=True)
    assert client_of(eve).get(waiting.get_absolute_url()).status_code == 403
    match = start.accept(waiting.pk, bob)
    assert cards_on(client.get(match.get_absolute_url()), "t1") == "AH"
    assert not html(client.get(match.get_absolute_url())).select("button.card, .tap, #chat")


def test_the_deck_and_salt_are_shown_at_the_end(match, ann):
    endings.resign(match.pk, ann)
    assert f"{match.salt}:{match.deck}" in text(client_of(ann).get(match.get_absolute_url()))


def test_a_restarted_deal_stays_secret_while_it_is_being_played(ann):
    first = make(klondike(ann, deck=vectors.KLONDIKE_WIN["deck"]), "draw")
    second = rematches.restart(first.pk, ann)
    assert client_of(ann).get(url("record", first)).status_code == 403
    assert first.salt not in client_of(ann).get(first.get_absolute_url()).text
    endings.resign(second.pk, ann)
    assert client_of(ann).get(url("record", first)).status_code == 200


def test_a_fresh_shuffle_has_no_number_to_give_it_away(ann):
    client_of(ann).post("/matches/new/", {"game": KLONDIKE})
    assert Match.objects.get().deal_number is None


def test_free_play_marks_up_a_card_that_plays_like_one_that_does_not(ann, bob):
    free = {"plays": "free", "loading": "both"}
    match = make(begin(ann, bob, options=free), "draw")
    page = html(client_of(ann).get(f"{match.get_absolute_url()}?pick=h"))
    assert page.select_one('[data-card="QS"]')["data-to"] == "f1 f2 f3 f4 t1 t2 t3 t4 o"
    assert page.select_one('[data-card="AH"]')["data-to"] == "f1 f2 f3 f4 t2 t3 t4"
    assert not page.select(".lit, [data-points-out-plays], #aids")
    assert len(page.select(".place:not([hidden])")) == 9


def test_a_stranger_is_not_taken_for_the_computer_whose_seat_has_no_user(ann, client):
    match = invite(ann, kind="computer", level="easy")
    assert client.get(match.get_absolute_url()).url.startswith("/accounts/login/")


def test_a_watcher_cannot_read_a_message_by_reporting_it(ann, bob, eve):
    match = begin(ann, bob, public=True)
    chat.say(match, ann, "between us")
    path = f"{url('report_match', match)}?message={match.messages.get().pk}"
    assert client_of(eve).get(path).status_code == 403
