"""What a browser keeps for when there is no connection."""

import json

from django.test import Client

from config.upkeep import weeks
from games.casual import queries
from games.models import Match
from games.players.export import export_of
from tests.helpers import KLONDIKE, client_of, daily_attempt, html, klondike, make


def pages_kept(client):
    return [each for each in client.post("/offline/keep/").json() if "/static/" not in each]


def spares_of(user):
    return [seat.match for seat in queries.spares(user)]


def test_a_visitor_and_a_player_who_has_made_no_move_get_no_spares(ann):
    assert [each.partition("?")[0] for each in pages_kept(Client())] == ["/offline/"]
    klondike(ann)
    assert (len(pages_kept(client_of(ann))), spares_of(ann)) == (2, [])


def test_only_casual_games_are_kept_and_a_page_is_fetched_again_after_a_move(match, ann):
    game, attempt, client = make(klondike(ann), "draw"), daily_attempt(ann), client_of(ann)
    before = pages_kept(client)
    assert len(before) == 5
    assert not any(other.pk in page for page in before for other in (match, attempt))
    assert all(client.get(page).status_code == 200 for page in before)
    assert pages_kept(client) == before
    make(game, "draw")
    changed = {page.partition("?")[0] for page in set(pages_kept(client)) - set(before)}
    assert changed == {game.get_absolute_url(), "/offline/"}


def test_a_spare_counts_for_nothing_until_it_is_touched(ann):
    make(klondike(ann), "draw")
    pages_kept(client_of(ann))

    def counts():
        home = html(client_of(ann).get("/")).select("#your-games .rows li")
        exported = json.loads("".join(export_of(ann)))["matches"]
        return len(home), len(exported), weeks.latest(1)[0].matches

    assert counts() == (1, 1, 1)
    make(spares_of(ann)[0], "draw")
    assert counts() == (2, 2, 2)
    pages_kept(client_of(ann))
    assert len(spares_of(ann)) == 3


def test_spares_are_of_the_usual_kind(ann):
    client = client_of(ann)
    for draw, difficulty in [("three", "easy"), ("one", "shuffle")]:
        chosen = {"game": KLONDIKE, "draw": draw, "difficulty": difficulty}
        make(Match.objects.get(pk=client.post("/matches/new/", chosen).url.split("/")[-2]), "draw")
        pages_kept(client)
        kinds = [(each.options["draw"], each.difficulty or "shuffle") for each in spares_of(ann)]
        assert kinds == [(draw, difficulty)] * 3
    assert not html(client.get(ann.get_absolute_url())).select(".rows li")
