"""A club's race is for those who are its members now."""

import pytest
from django.test import Client

from games.clubs.actions import clubs
from games.deals.actions import events
from games.models import Event
from tests import vectors
from tests.clubs.helpers import between, club_of, people, season_of
from tests.helpers import client_of, fresh, make, post_move, text, url


@pytest.fixture
def users(clock):
    return people(3)


@pytest.fixture
def race(users):
    race = clubs.race(club_of(*users), users[0], 3, {})
    Event.objects.update(deck=vectors.KLONDIKE_WIN["deck"])
    return race


def test_a_removed_member_is_out_of_its_open_race_for_good(race, users):
    ann, bob, _ = users
    match = make(events.enter(race.pk, bob), "t1-t4 t5-t1 t5-f")
    clubs.remove(race.club, ann, bob)
    assert post_move(bob, match, "draw").status_code == 422
    assert "Bob" not in text(client_of(ann).get(race.get_absolute_url()), "main")
    race.club.refresh_from_db()
    clubs.join(race.club.token, bob)
    assert client_of(bob).post(race.get_absolute_url()).status_code == 403


def test_a_member_who_joins_during_a_race_is_invited_to_it(race):
    (dan,) = people(1, after=3)
    clubs.join(race.club.token, dan)
    client = client_of(dan)
    assert "Ann's race" in text(client.get(race.club.get_absolute_url()), "#races")
    assert "You are invited to a race" in text(client.get("/inbox/"))
    assert client.post(race.get_absolute_url()).url.startswith("/matches/")


def test_a_former_member_never_learns_the_clubs_later_names(users):
    ann, bob, _ = users
    season = season_of(club_of(*users))
    match = between(season, ann, bob)
    clubs.remove(season.club, ann, bob)
    clubs.rename(season.club, ann, "Glad Bob Left")
    client = client_of(bob)
    assert "The organiser has removed you from The Aces." in text(client.get("/inbox/"))
    for path in ("/", "/inbox/", "/accounts/export/", url("table", fresh(match))):
        assert "Glad" not in client.get(path).text


@pytest.mark.parametrize("as_a_guest", [False, True])
def test_signing_up_to_join_takes_no_second_tap(users, as_a_guest):
    club, client = club_of(*users), Client()
    if as_a_guest:
        client.post("/matches/new/", {"game": "double-klondike"})
    sign_up = client.post(club.get_invitation_url()).url
    response = client.post(
        sign_up, {"username": "Dan", "password1": "a long password"}, follow=True
    )
    assert response.redirect_chain[-1][0] == club.get_absolute_url()


def test_an_address_alone_makes_nobody_join(users, eve):
    club = club_of(*users)
    assert "Join the club" in text(client_of(eve).get(f"{club.get_invitation_url()}?joining"))
    assert not eve.memberships.exists()
