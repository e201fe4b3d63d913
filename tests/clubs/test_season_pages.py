"""Starting a season, and its pages."""

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import User
from games import integrity
from games.clubs.actions import clubs
from games.matches.actions import endings
from games.matches.actions.changes import changing
from games.models import Club, Season
from games.moderation.actions.moderation import Act, moderate
from games.players.actions import accounts, blocks
from tests.clubs.helpers import (
    NAMES,
    attend,
    between,
    club_of,
    draw,
    hand_the_turn_to,
    lose,
    people,
    play_out,
    players_of,
    playing,
    season_of,
)
from tests.costs import queries_of
from tests.helpers import FOR_TWO, client_of, fresh, html, text, url

pytestmark = pytest.mark.django_db


def table(response):
    return [
        (row["data-player"], row["data-points"]) for row in html(response).select("[data-player]")
    ]


def page(user, shown):
    return client_of(user).get(shown.get_absolute_url())


def submit(client, form):
    return client.post(
        form["action"], {each["name"]: each["value"] for each in form.select("input")}
    )


def test_with_no_fields_it_is_once_round_among_those_not_sitting_out():
    ann, bob, *_ = users = people(4)
    club, client = club_of(*users), client_of(ann)
    client_of(bob).post(url("sit_out", club))
    first, second = (client.post(f"/clubs/{club.pk}/seasons/new/") for _ in range(2))
    season = Season.objects.get()
    assert first.url == second.url == season.get_absolute_url()
    assert (season.game, season.days_a_turn, season.times_round) == ("double-solitaire", 3, 1)
    assert table(client.get(first.url)) == [("Ann", "0"), ("Cat", "0"), ("Dan", "0")]


def test_the_organiser_picks_the_game_the_house_rules_and_the_clock():
    club = club_of(*people(3))
    chosen = {"game": " Double-Solitaire", "plays": "FREE", "days": "7", "times_round": "2"}
    client_of(club.organiser).post(url("new_season", club), chosen)
    season = Season.objects.get()
    assert (season.options["plays"], season.days_a_turn, season.fixtures.count()) == ("free", 7, 6)
    assert {match.options["plays"] for match in playing(season)} == {"free"}


@pytest.mark.parametrize(
    ("size", "fields", "status", "why"),
    [
        (2, {}, 422, "A season needs 3 players, and there are only 2."),
        (3, {"days": "0"}, 422, "A season needs a clock"),
        (3, {"game": "snap"}, 422, "There are no seasons of that game."),
        (3, {"game": "double-klondike", "rounds": "21"}, 422, "less than or equal to 20"),
        (3, {"game": "double-klondike", "rounds": "0"}, 422, "greater than or equal to 1"),
        (17, {}, 422, "room for 16 players, and there are 17. Choose who plays."),
        (17, {"players": ["0"]}, 422, "can no longer play"),
    ],
)
def test_a_season_that_cannot_be_played_is_refused_with_the_cause(size, fields, status, why):
    club = club_of(*people(size))
    response = client_of(club.organiser).post(url("new_season", club), fields)
    assert response.status_code == status
    assert why in text(response)
    assert not Season.objects.exists()


def test_a_club_of_two_is_told_before_it_fills_in_the_form():
    club = club_of(*people(2))
    response = client_of(club.organiser).get(url("new_season", club), follow=True)
    assert response.redirect_chain == [(club.get_absolute_url(), 302)]
    assert text(response, ".toast") == "A season needs 3 players, and there are only 2."


def test_of_more_than_sixteen_the_organiser_picks():
    ann, *others = people(17)
    club = club_of(ann, *others)
    client_of(ann).post(url("new_season", club), {"players": [user.pk for user in others[:4]]})
    assert [player.user for player in Season.objects.get().players.all()] == others[:4]


def cells(response, selector):
    rows = html(response).select(f"{selector} tbody tr")
    return [[" ".join(cell.get_text(" ").split()) for cell in row.select("td")] for row in rows]


def marks(response):
    found = html(response).select("td [aria-label]")
    return {each["aria-label"]: each.get("href") for each in found}


def test_the_cross_table_says_what_became_of_each_match_and_leads_to_it():
    ann, bob, cat, dan = users = people(4)
    season = season_of(club_of(*users))
    lost, under_way = lose(season, ann, bob), between(season, bob, cat)
    draw(season, ann, cat)
    struck = lose(season, cat, dan)
    clubs.leave(season.club, dan)
    attend()
    response = page(ann, season)
    assert table(response) == [("Bob", "1"), ("Ann", "0.5"), ("Cat", "0.5"), ("Dan", "0")]
    assert cells(response, ".across") == [
        ["", "1", "•", ""],
        ["0", "", "½", ""],
        ["•", "½", "", "0"],
        ["", "", "1", ""],
    ]
    links = marks(response)
    assert links["Bob beat Ann"] == links["Ann lost to Bob"] == url("replay", lost)
    assert links["Cat v Bob: being played"] == url("table", under_way)
    assert links["Dan beat Cat, which doesn't count"] == url("replay", struck)
    assert links["Ann v Dan: not played"] is None
    assert client_of(cat).get(url("replay", lost)).status_code == 200
    assert cells(response, ".season-table")[-1] == ["–", "Dan Out", "–", "–", ""]
    assert "Dan is out, having left the club. None of their" in text(response, "#standings")
    assert "2 of 3 matches done" in text(response, ".banner")


def test_the_table_shows_the_figures_that_part_four_who_are_level():
    ann, bob, cat, dan, eva = users = people(5)
    season = season_of(club_of(*users))
    winners = {
        frozenset(pair): pair[0]
        for pair in [(ann, bob), (ann, cat), (bob, cat), (bob, dan), (cat, dan), (dan, ann)]
    }
    winners |= {frozenset({eva, user}): eva for user in (ann, bob)}
    winners |= {frozenset({eva, user}): user for user in (cat, dan)}
    del winners[frozenset({eva, bob})]
    blocks.block(eva, bob)
    for match in playing(season, eva, bob):
        with changing(match.pk) as locked:
            endings.void(locked)
    attend()
    while matches := playing(season):
        pair = set(players_of(matches[0]))
        winner = winners[frozenset(pair)]
        lose(season, *(pair - {winner}), winner)
    response = page(ann, season)
    assert text(response, ".season-table thead") == "Place Player Played Points Tie-break"
    assert cells(response, ".season-table") == [
        ["1", "Ann Champion", "4", "2", "2"],
        ["1", "Bob Champion", "3", "2", "2"],
        ["3", "Cat", "4", "2", "1"],
        ["3", "Dan", "4", "2", "1"],
        ["5", "Eva", "3", "1", ""],
    ]


def test_a_block_shows_nowhere_on_the_page():
    ann, bob, cat, dan = users = people(4)
    club = club_of(*users)
    blocks.block(cat, dan)
    season = season_of(club)
    response = page(ann, season)
    assert "Cat v Dan: still to come" in marks(response)
    assert "0 of 6 matches done" in text(response, ".banner")
    assert "1 of your matches has not been dealt." in text(page(dan, season), "#yours")
    for shown in (text(response, "main"), text(page(bob, play_out(season)), "main")):
        assert "block" not in shown
        assert "×" not in shown


def test_choosing_another_game_keeps_the_rest_of_the_form():
    club = club_of(*people(3))
    client, filled_in = client_of(club.organiser), {"days": "7", "times_round": "2"}
    for game in ("double-klondike", FOR_TWO):
        response = client.post(url("new_season", club), filled_in | {"choose": game}, follow=True)
        sent = html(response).select(".new-match :is([type=hidden], [type=number], [checked])")
        filled_in = {each["name"]: each["value"] for each in sent}
        assert filled_in.items() >= {"game": game, "days": "7", "times_round": "2"}.items()
    assert not Season.objects.exists()


def test_the_organiser_is_asked_before_a_season_is_ended():
    ann, bob, _ = users = people(3)
    season = season_of(club_of(*users))
    lose(season, ann, bob)
    assert "End this season" not in text(page(bob, season))
    end = html(page(ann, season)).find("a", string="End this season as it stands")["href"]
    assert "whoever leads it will be champion" in text(client_of(ann).get(end))
    response = client_of(ann).post(end, follow=True)
    assert text(response, ".champion p") == "Bob is the champion!"
    assert "ended early by the organiser" in text(response, ".banner")


def test_another_season_is_one_tap_and_keeps_the_terms():
    ann, bob, _ = users = people(3)
    club = club_of(*users)
    first = play_out(season_of(club, FOR_TWO, days_a_turn=7, times_round=2))
    assert not html(page(bob, first)).select(".champion form")
    submit(client_of(ann), html(page(ann, first)).select_one(".champion form"))
    second = Season.objects.get(number=2)
    terms = [(s.game, s.options, s.days_a_turn, s.times_round) for s in (first, second)]
    assert terms[0] == terms[1]
    assert not html(page(ann, first)).select(".champion form")
    assert text(page(bob, club), "#champions li").startswith("Ann Klondike for Two, ")


def test_another_season_is_not_offered_to_too_few():
    ann, bob, _ = users = people(3)
    season = play_out(season_of(club_of(*users)))
    clubs.sit_out(season.club, bob, sits_out=True)
    assert not html(page(ann, season.club)).select(".champion form")
    assert "A season needs 3 players" in text(page(ann, season.club), "#season")


def test_a_season_that_is_open_again_stays_on_the_clubs_page(moderator):
    ann, bob, _ = users = people(3)
    first = season_of(club_of(*users))
    voided = lose(first, bob, ann)
    play_out(first), season_of(first.club)
    moderate(Act(moderator, "void", ann, "Helped.", voided))
    attend()
    again = hand_the_turn_to(between(first, ann, bob), bob)
    shown = html(page(bob, first.club))
    assert shown.select_one("#champions a")["href"] == first.get_absolute_url()
    assert again.get_absolute_url() in [link["href"] for link in shown.select("#yours a")]


def test_a_trophy_names_its_club_only_to_members(client):
    ann, bob, _ = users = people(3)
    play_out(season_of(club_of(*users)))
    assert "Season 1 of The Aces" in text(page(bob, ann), "#trophies")
    assert "A club's season" in text(client.get(ann.get_absolute_url()), "#trophies")
    assert "Aces" not in client.get(ann.get_absolute_url()).text
    assert not html(page(ann, bob)).select("#trophies")


def test_closing_an_account_leaves_old_tables_whole():
    ann, bob, _ = users = people(3)
    season = play_out(season_of(club_of(*users)))
    accounts.close(ann)
    response = page(bob, season)
    assert [points for _, points in table(response)] == ["2", "1", "0"]
    assert text(response, ".champion p") == "Former player is the champion!"
    assert "Ann" not in response.text + client_of(bob).get("/inbox/").text


def test_a_seasons_match_leads_to_its_table_for_as_long_as_one_is_a_member():
    ann, bob, _ = users = people(3)
    season = season_of(club_of(*users))
    match = lose(season, bob, ann)
    assert (
        html(page(bob, match)).select_one("#result .primary")["href"] == season.get_absolute_url()
    )
    clubs.leave(season.club, bob)
    assert season.get_absolute_url() not in page(bob, match).text


@pytest.mark.slow
def test_the_pages_take_as_many_queries_for_sixteen_players_as_for_three():
    def costs(users, seasons):
        club = club_of(*users)
        for _ in range(seasons):
            play_out(season_of(club))
        season = season_of(club)
        for match, mover in zip(playing(season, users[0]), (0, 1), strict=False):
            other = next(user for user in players_of(match) if user != users[0])
            hand_the_turn_to(match, (users[0], other)[mover])  # so that neither list is empty
        client = client_of(users[0])
        paths = [each.get_absolute_url() for each in (club, season, users[0])]
        paths += ["/", "/clubs/", "/inbox/", url("organise_club", club)]
        for path in paths:
            client.get(path)  # which marks notices as read
        return [queries_of(lambda path=path: client.get(path)) for path in paths]

    few = [User.objects.create_user(name) for name in ("Xi", "Yo", "Zed")]
    assert (
        costs(few, 1)
        == costs(people(16), 1)
        == costs([*few[1:], User.objects.create_user("Zz")], 3)
    )


def test_eight_players_go_from_one_link_to_a_champion(clock, moderator):
    """Through a holiday, a no-show, a departure and a void. Otherwise the earlier name wins."""
    clients = {name: Client() for name in NAMES[:8]}

    def sign_up(name, path="/accounts/signup/"):
        return clients[name].post(path, {"username": name, "password1": "a long password"})

    sign_up("Ann")
    club_url = clients["Ann"].post("/clubs/new/", {"name": "The Aces"}).url
    link = html(clients["Ann"].get(club_url)).select_one("[data-invite]")["data-invite"]
    for name in NAMES[1:8]:
        back = sign_up(name, clients[name].post(link).url).url
        assert clients[name].get(back).url == club_url
    season_url = clients["Ann"].post(f"{club_url}seasons/new/").url
    season, users = Season.objects.get(), {user.username: user for user in User.objects.all()}

    def settle(spare=lambda match: False):
        while matches := [match for match in playing(season) if not spare(match)]:
            for match in matches:
                clients[max(map(str, players_of(match)))].post(url("resign", match))
            clock.wait(minutes=1)
            assert max(len(playing(season, user)) for user in users.values()) <= 3

    def is_bobs(match):
        return users["Bob"] in players_of(match)

    # Bob goes away for ten days, with every one of his clocks running. Cat misses one match.
    clients["Bob"].post("/holiday/", {"days": 10})
    missed = next(match for match in playing(season, users["Cat"]) if not is_bobs(match))
    hand_the_turn_to(missed, users["Cat"])
    settle(spare=lambda match: match == missed or is_bobs(match))
    bobs = [hand_the_turn_to(match, users["Bob"]) for match in playing(season, users["Bob"])]
    clock.wait(days=4)
    assert fresh(missed).ending == "forfeit"
    assert all(fresh(match).is_playing for match in bobs)
    settle(spare=is_bobs)

    # Hal leaves, and a moderator voids one of Ann's wins.
    clients["Hal"].post(f"{club_url}leave/")
    voided = season.matches.filter(seats__user=users["Ann"]).get(seats__user=users["Dan"])
    desk = f"{reverse('admin:moderate', args=[users['Ann'].pk])}?match={voided.pk}"
    client_of(moderator).post(desk, {"action": "void", "reason": "Helped.", "days": "7"})
    clock.wait(minutes=1)
    assert between(season, users["Ann"], users["Dan"]) != voided
    assert "champion" not in text(clients["Bob"].get(season_url))
    settle()

    expected = {name: 6 - index for index, name in enumerate(NAMES[:7])} | {"Hal": 0}
    gainer = str(fresh(missed).seating[fresh(missed).winner].user)
    if "Cat" < gainer < "Hal":
        expected[gainer] += 1
        expected["Cat"] -= 1
    final = table(clients["Gus"].get(season_url))
    assert {name: int(points) for name, points in final} == expected
    assert final[0] == ("Ann", "6")
    for name in NAMES[1:7]:
        assert "Ann is the champion!" in text(clients[name].get("/inbox/"))
    assert "Season 1 of The Aces" in text(clients["Ann"].get("/players/Ann/"), "#trophies")
    assert Club.objects.get().members.count() == 7
    assert list(integrity.impossible_rows()) == []
