"""Klondike, where it differs from Double Klondike."""

import pytest
from django.utils import timezone

from games import jobs
from games.bots.catalogue import BOTS
from games.deals.actions import daily, events
from games.deals.queries.streaks import daily_streak
from games.matches.actions import endings, searches, start
from games.matches.actions.terms import Deal, Terms
from games.models import Event, Match, Search
from games.rules import GAMES
from games.rules.cards import write_cards
from games.rules.records import check_record
from tests.clubs.helpers import club_of, season_of
from tests.helpers import client_of, fresh, html, make, post_move, text, url

GAME = "klondike"
RULES, SOLVER = GAMES[GAME], BOTS[GAME].solver


def deal(user, **asked):
    page = client_of(user).post("/matches/new/", {"game": GAME} | asked, follow=True)
    return page, Match.objects.latest("created_at")


def numbered(user, number, **options):
    return start.create(user, Terms(GAME, "solo", options), Deal.numbered(GAME, number))


def answer(match, user):
    searches.ask_for_outlook(match.pk, user, fresh(match).ply)
    while (search := Search.objects.get()).due_at:
        searches.run_slice(search, searches.narrow_outlook)
    return text(client_of(user).get(url("board", match)), ".prompt")


def test_a_newcomers_deal_can_be_won_says_so_and_offers_a_true_shuffle(ann):
    page, match = deal(ann, usual="")
    assert match.options == {"draw": "one", "redeals": "unlimited", "takeback": "on"}
    assert match.deal_number in SOLVER.winnable_deals
    assert text(page, ".prompt") == "This deal can be won. Shuffle instead"
    fields = {each["name"]: each["value"] for each in html(page).select("#new-deal input")}
    page, shuffled = deal(ann, **fields, shuffle="")
    assert (shuffled.deal_number, text(page, ".prompt")) == (None, "")
    assert deal(ann, usual="")[1].deal_number is None


def test_it_has_no_eighth_pile(ann):
    refused = post_move(ann, numbered(ann, 4), "t1-t8")
    assert (refused.status_code, "That is not a move." in refused.text) == (422, True)


def test_a_deal_that_cannot_be_won_is_said_to_be_so(ann):
    assert answer(numbered(ann, 50_023), ann) == "This deal can't be won, however it is played."


def test_a_game_that_was_thrown_away_says_until_when_it_could_be_won(ann):
    match = numbered(ann, 4, redeals="one", takeback="off")
    make(match, ["draw"] * 24 + ["redeal"] + ["draw"] * 24)
    assert answer(match, ann).startswith("This game can no longer be won. It could after move ")


@pytest.mark.parametrize("game", Event.DAILY_GAMES)
def test_each_game_has_a_daily_deal_and_either_earns_the_day(ann, game, clock):
    jobs.tidy_up()
    today = {event.game: event for event in Event.objects.filter(day=timezone.localdate())}
    assert list(today) == list(Event.DAILY_GAMES)
    number, founding = {GAME: (1, "t6-f"), Event.GAME: (2, "t1-t4 t5-t1 t5-f")}[game]
    deck = write_cards(GAMES[game].numbered_deal(number))
    Event.objects.filter(pk=today[game].pk).update(deck=deck, salt="salt")
    make(events.enter(daily.deal_of(timezone.localdate(), game).pk, ann), founding)
    assert daily_streak(ann) == 1
    pages = {each: client_of(ann).get(f"/daily/{each}/") for each in Event.DAILY_GAMES}
    assert [each for each, page in pages.items() if "Ann" in text(page, "#standings")] == [game]
    assert client_of(ann).get("/daily/double-solitaire/").status_code == 404


def test_it_is_shown_how_reviewed_and_practised(ann, clock):
    match = make(numbered(ann, 4, draw="three"), "draw draw")
    assert answer(match, ann) == "Yes, this game can still be won."
    while (match := fresh(match)).is_playing:
        searches.show_how(match.pk, ann, match.ply)
    assert (match.winner, match.score) == (0, 52)
    assert "Klondike" in check_record(client_of(ann).get(url("record", match)).content)

    lost = endings.resign(make(numbered(ann, 50_023), "draw").pk, ann)
    client_of(ann).post(url("review", lost))
    clock.wait(seconds=1)
    assert "can't be won, however" in text(client_of(ann).get(url("review", lost)))
    assert client_of(ann).post(url("practice", lost), {"ply": 1}, follow=True).status_code == 200


def test_it_is_raced_and_has_seasons(ann, bob, eve, clock):
    client_of(ann).post(f"/races/new/?game={GAME}", {"rivals": "Bob", "days": "1"})
    season_of(club_of(ann, bob, eve), GAME, rounds=2)
    clock.wait(seconds=1)
    attempts = [events.enter(event.pk, bob) for event in Event.objects.filter(day=None)]
    assert [len(match.deck.split()) for match in attempts] == [52, 52]
