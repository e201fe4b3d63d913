"""A season of a game for one, played through its pages."""

import pytest

from games import integrity
from games.clubs.actions import clubs, seasons
from games.models import Event, Match, Season
from games.moderation.actions.moderation import Act, moderate
from games.players.actions import blocks
from tests import vectors
from tests.clubs.helpers import club_of, people
from tests.clubs.test_season_pages import cells, page, submit, table
from tests.helpers import KLONDIKE, client_of, fresh, html, make, opening, text, url

DEAL = vectors.KLONDIKE_WIN
ONE_CARD, NO_CARD = "t1-t4 t5-t1 t5-f", "draw"


@pytest.fixture(autouse=True)
def _proved_deals(clock, monkeypatch):
    """Each shuffle is one that is known to be winnable, which spares the solver's seconds."""

    def deal(event):
        Event.objects.filter(pk=event.pk).update(deck=DEAL["deck"], due_at=event.closes_at)

    monkeypatch.setattr("games.deals.actions.events._try_a_shuffle", deal)
    yield
    clock.run_jobs()
    assert list(integrity.impossible_rows()) == []


@pytest.fixture
def users():
    return people(3)


@pytest.fixture
def begin(users, clock):
    def begin(**fields):
        club = club_of(*users)
        client_of(users[0]).post(url("new_season", club), {"game": KLONDIKE} | fields)
        clock.run_jobs()
        return Season.objects.get()

    return begin


def attempt(season, user, moves, finish=True):
    client = client_of(user)
    round_url = html(client.get(season.get_absolute_url())).select_one("#yours a")["href"]
    match = make(Match.objects.get(pk=client.post(round_url).url.split("/")[-2]), moves)
    if finish:
        client.post(url("resign", match))
    return fresh(match)


def test_it_has_four_rounds_unless_it_is_told_otherwise(begin, users):
    season = begin()
    assert (season.rounds, season.days_a_turn, season.races.count()) == (4, 3, 1)
    assert "Double Klondike · round 1 of 4" in text(page(users[1], season), ".banner")
    assert (
        "Season 1, round 1 The Aces · Double Klondike · Closes Thursday 4 March Play this deal"
        in text(client_of(users[1]).get("/"), "main")
    )
    assert "Round 1 of your club's season" in text(client_of(users[1]).get("/inbox/"), "main")


def test_points_go_by_place_and_a_missed_round_puts_nobody_out(begin, users, clock):
    ann, bob, cat = users
    season = begin(rounds=" 3 ", days="1", draw="one")
    attempt(season, ann, ONE_CARD), attempt(season, bob, NO_CARD)
    assert table(page(cat, season)) == [("Ann", "0"), ("Bob", "0"), ("Cat", "0")]
    clock.wait(days=1)

    attempt(season, bob, opening(DEAL, 80)), attempt(season, ann, ONE_CARD, finish=False)
    clock.wait(days=1)

    for user in users:  # It closes as soon as all have finished.
        attempt(season, user, ONE_CARD if user == cat else NO_CARD)
    clock.wait(seconds=1)

    response, cards = page(cat, season), Match.objects.latest("score").score
    assert cells(response, ".across") == [
        ["2 0", f"3 {cards}", "2 0"],
        ["3 1", "2 1", "2 0"],
        ["–", "–", "3 1"],
    ]
    assert cells(response, ".season-table") == [
        ["1", "Bob Champion", "3", "7", str(cards)],
        ["2", "Ann", "3", "7", "2"],
        ["3", "Cat", "1", "3", ""],
    ]
    assert "Bob is the champion!" in text(client_of(cat).get("/inbox/"))
    assert "Season 1 of The Aces" in text(page(ann, bob), "#trophies")

    submit(client_of(ann), html(page(ann, season)).select_one(".champion form"))
    assert Season.objects.values_list("game", "rounds", "days_a_turn").get(number=2) == (
        KLONDIKE,
        3,
        1,
    )


def test_an_open_rounds_games_are_hidden_from_the_club(begin, users):
    ann, bob, _ = users
    match = attempt(begin(), ann, ONE_CARD)
    for name in ("table", "replay", "record"):
        assert client_of(bob).get(url(name, match)).status_code == 403
    assert DEAL["deck"] not in client_of(ann).get(url("table", match)).text


def test_if_nobody_moves_it_ends_with_no_champion(begin, users, clock):
    season = begin(rounds="2")
    clock.wait(days=3), clock.wait(days=3)
    assert text(page(users[0], season), ".champion p").startswith("No move was made")


def test_whoever_leaves_with_rounds_to_play_has_no_place(begin, users, clock):
    ann, bob, cat = users
    season = begin(rounds="2")
    attempt(season, bob, ONE_CARD), attempt(season, ann, NO_CARD)
    clock.wait(days=3)
    unfinished = attempt(season, bob, ONE_CARD, finish=False)
    clubs.remove(season.club, ann, bob)
    assert fresh(unfinished).is_over
    assert client_of(bob).post(unfinished.event.get_absolute_url()).status_code == 403
    clock.wait(days=3)
    response = page(cat, season)
    assert table(response) == [("Ann", "2"), ("Cat", "0"), ("Bob", "0")]
    assert text(response, ".champion p") == "Ann is the champion!"


def test_a_block_keeps_nobody_out_of_a_round(begin, users):
    ann, bob, _ = users
    season = begin()
    blocks.block(ann, bob)
    assert attempt(season, bob, ONE_CARD).score == 1


def test_a_member_who_sat_out_can_look_at_a_round_but_not_play_it(begin, users):
    race = begin().races.get()
    (dan,) = people(1, after=3)
    clubs.join(race.season.club.token, dan)
    assert not html(page(dan, race)).select("#enter")
    for shown in (race, race.season):
        assert "You aren't playing in this season" in text(page(dan, shown), "main")
    assert client_of(dan).post(race.get_absolute_url()).status_code == 403


def test_a_void_attempt_can_change_the_champion(begin, users, clock, moderator):
    ann, bob, cat = users
    season = begin(rounds="1")
    best, _ = attempt(season, ann, ONE_CARD), attempt(season, bob, NO_CARD)
    clock.wait(days=3)
    moderate(Act(moderator, "void", ann, "Used a program.", best))
    clock.run_jobs()
    assert text(page(cat, season), ".champion p") == "Bob is the champion!"


@pytest.mark.parametrize("end", [seasons.end_as_it_stands, seasons.call_off])
def test_ending_it_lets_a_game_that_was_begun_go_on_for_no_points(begin, users, clock, end):
    ann, bob, cat = users
    season = begin()
    attempt(season, ann, NO_CARD)
    clock.wait(days=3)
    begun = attempt(season, bob, NO_CARD, finish=False)
    end(season, ann)
    assert make(begun, ONE_CARD).score == 1
    clock.wait(days=3)
    season = Season.objects.get()
    assert season.ended_at
    assert "scores nothing" in text(page(cat, begun.event), "#unplaced")
    assert [str(each) for each in season.champions] == ([] if season.called_off else ["Ann"])
    assert not cat.entries.filter(event=begun.event).exists()


def test_ended_in_its_first_round_it_says_so(begin, users):
    season = begin()
    attempt(season, users[1], ONE_CARD)
    seasons.end_as_it_stands(season, users[0])
    response = page(users[1], season)
    assert text(response, ".champion p") == "No round was finished, so there is no champion."
    assert not html(response).select(".across")


def test_a_challenge_on_the_clubs_page_is_still_to_a_game_for_two(begin, users):
    shown = html(page(users[0], begin().club))
    assert shown.select_one("#members [name=game]")["value"] == "double-solitaire"
