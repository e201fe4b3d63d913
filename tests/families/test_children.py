"""Adding a child, their ways in, and what becomes of their profile."""

import json

import pytest
from django.test import Client

from accounts.models import SignUpPolicy, User
from accounts.models.user import FOR_GOOD
from families.actions import switching
from games.matches.actions import chat
from games.models import Match
from tests.families.helpers import (
    PASSWORD,
    again,
    child_of,
    page_of,
    play_with,
    signed_in,
    way_in,
)
from tests.helpers import KLONDIKE, begin, client_of, fresh, html, klondike, text

WHO = "/family/who/"


def add(parent, name, **more):
    return client_of(parent).post("/family/new/", {"name": name, **more}, follow=True)


def test_a_first_name_is_enough_and_the_page_has_the_way_in(ann):
    link = html(add(ann, "  Zoë ")).select_one("[data-return]")["data-return"]
    device = Client()
    assert "Zoë" in text(device.get(link))
    assert not signed_in(device), "A link's preview must not sign anybody in."
    device.post(link)
    child = signed_in(device)
    assert (child.parent, child.nickname, child.email) == (ann, "Zoë", "")
    assert (child.has_usable_password(), child.find_it) == (False, True)


def test_two_families_and_a_member_can_share_a_name(ann, bob):
    for parent in (ann, bob, ann):
        add(parent, "Bob")
    assert [parent.children.get().nickname for parent in (ann, bob)] == ["Bob", "Bob"]


def test_a_family_has_at_most_eight_children(ann):
    for name in ["Al", "Bo", "Cy", "Di", "Ed", "Fi", "Gus", "Hal"]:
        add(ann, name)
    assert "can have 8 children" in text(add(ann, "Ivy"), ".errorlist")
    assert ann.children.count() == 8


@pytest.mark.parametrize("name", ["", "   ", "x" * 200])
def test_a_bad_name_is_explained(ann, name):
    assert text(add(ann, name), ".errorlist")
    assert not ann.children.exists()


def test_a_new_link_ends_the_old_one_and_signs_their_devices_out(ann, zoe):
    device, old = Client(), way_in(zoe)
    device.post(old)
    client_of(ann).post(page_of(zoe, "renew_child_link"))
    assert device.get(WHO).url.startswith("/accounts/login/")
    assert (device.post(old).status_code, signed_in(device)) == (404, None)
    device.post(way_in(zoe))
    assert signed_in(device) == zoe


def test_on_a_shared_device_faces_are_tapped_and_the_adult_takes_a_secret(ann, zoe):
    max_, device = child_of(ann, "Max"), client_of(ann)
    device.post("/family/", {"pin": "12 34"})
    for child in (zoe, max_):
        device.post(WHO, {"child": child.pk})
        assert signed_in(device) == child
    device.post(WHO, {"child": ann.pk})
    assert "neither" in text(device.post(WHO, {"secret": "4321"}), ".errorlist")
    assert signed_in(device) == max_
    for secret in ("1234", PASSWORD):
        device.post(WHO, {"secret": secret})
        assert signed_in(device) == ann
        device.post(WHO, {"child": zoe.pk})


def test_a_childs_own_device_leads_neither_to_the_adult_nor_to_a_sibling(ann, zoe):
    switching.set_pin(ann, "1234")
    device = Client()
    device.post(way_in(zoe))
    device.post(WHO, {"child": child_of(ann, "Max").pk})
    assert signed_in(device) == zoe
    device.post(WHO, {"secret": "1234"})
    assert signed_in(device) is None


def test_wrong_tries_lock_the_way_back_and_in_the_end_retire_the_pin(ann, zoe, clock):
    switching.set_pin(ann, "1234")
    device = client_of(ann)
    device.post(WHO, {"child": zoe.pk})
    for _ in range(switching.TRIES_OF_A_PIN // switching.TRIES):
        for _ in range(switching.TRIES):
            device.post(WHO, {"secret": "0000"})
        assert "wait five minutes" in text(device.post(WHO, {"secret": PASSWORD}), ".errorlist")
        clock.wait(minutes=5, seconds=1)
    assert "isn't the password" in text(device.post(WHO, {"secret": "1234"}), ".errorlist")
    device.post(WHO, {"secret": PASSWORD})
    assert signed_in(device) == ann


def test_a_new_password_ends_the_way_back_from_a_device_left_with_a_child(ann, zoe):
    switching.set_pin(ann, "1234")
    device = client_of(ann)
    device.post(WHO, {"child": zoe.pk})
    ann.set_password("another long password")
    ann.save()
    device.post(WHO, {"secret": "1234"})
    assert signed_in(device) is None


def test_a_private_site_lets_a_members_child_in(zoe):
    SignUpPolicy.objects.create(mode="private")
    device = Client()
    assert device.post(way_in(zoe), follow=True).request["PATH_INFO"] == "/"
    assert signed_in(device) == zoe


def test_a_guests_games_are_adopted_only_if_asked_and_less_the_strangers(ann, zoe, eve, client):
    client.post("/matches/new/", {"game": KLONDIKE})
    guest = signed_in(client)
    with_a_stranger = begin(eve, guest)
    chat.say(with_a_stranger, guest, "I live in Leeds")
    Match.objects.update(public=True)
    client.post(way_in(zoe), {"guest_games": "yes"})
    assert (signed_in(client), zoe.seats.count()) == (zoe, 2)
    match = fresh(with_a_stranger)
    assert (match.is_over, match.winner, match.public) == (True, None, False)
    seen = client_of(eve).get(match.get_absolute_url()).text
    assert "Zoë" not in seen
    assert "Leeds" not in seen


def test_a_guests_games_stay_the_guests_unless_asked(zoe, client):
    client.post("/matches/new/", {"game": KLONDIKE})
    client.post(way_in(zoe))
    assert (signed_in(client), zoe.seats.count()) == (zoe, 0)


def test_the_parent_sees_their_matches_and_downloads_their_data(ann, zoe, gran):
    match, parent = play_with(zoe, gran), client_of(ann)
    assert html(parent.get(page_of(zoe))).select(f'#matches [href="{match.get_absolute_url()}"]')
    assert parent.get(match.get_absolute_url()).status_code == 200
    download = b"".join(parent.get(page_of(zoe, "export_child"))).decode()
    assert match.pk in download
    assert json.loads(download)["approved"] == ["Gran (guest)"]


def test_closing_a_profile_takes_the_password_and_erases_the_child(ann, zoe, gran):
    match, device = play_with(zoe, gran), client_of(zoe)
    client_of(ann).post(page_of(zoe, "close_child"), {"password": "wrong"})
    assert again(zoe).is_active
    client_of(ann).post(page_of(zoe, "close_child"), {"password": PASSWORD})
    assert (again(zoe).is_active, ann.children.count(), fresh(match).is_over) == (False, 0, True)
    assert "Zoë" not in client_of(gran).get(match.get_absolute_url()).text
    assert device.get(WHO).url.startswith("/accounts/login/")


def test_a_profile_is_handed_over_with_its_games(ann, zoe, eve):
    max_, game, link = child_of(ann, "Max"), klondike(zoe), way_in(zoe)
    asked = {"username": "eve", "new_password": "her very own words", "password": PASSWORD}
    assert text(client_of(ann).post(page_of(zoe, "hand_over"), asked), ".errorlist")
    client_of(ann).post(page_of(zoe, "hand_over"), asked | {"username": "Zoë"})
    device = Client()
    assert device.post(link).status_code == 404
    device.post("/accounts/login/", {"login": "zoë", "password": "her very own words"})
    assert device.get(game.get_absolute_url()).status_code == 200
    assert client_of(ann).get(game.get_absolute_url()).status_code == 403
    assert client_of(eve).get("/players/Zoë/").status_code == 200
    assert play_with(max_, zoe).is_playing


def test_children_are_closed_with_their_parent_who_is_told_so(ann, zoe):
    parent = client_of(ann)
    assert "Zoë" in text(parent.get("/accounts/close/"), "main")
    parent.post("/accounts/close/", {"password": PASSWORD})
    assert not User.objects.filter(is_active=True).exists()
    assert not User.objects.filter(nickname="Zoë").exists()


def test_a_child_does_not_play_while_the_parent_is_suspended(ann, zoe, gran):
    device = client_of(zoe)
    User.objects.filter(pk=ann.pk).update(suspended_until=FOR_GOOD, suspended_for="Rude")
    device.post(page_of(gran, "play_with"))
    page = device.get("/", follow=True)
    assert "can't play here just now" in text(page)
    assert "Rude" not in page.text
    client_of(gran).post(page_of(zoe, "play_with"))
    assert not Match.objects.exists()


def test_moderators_see_whose_child_it_is(zoe, moderator):
    desk = client_of(moderator).get(page_of(zoe, "admin:moderate"))
    assert "This is a child of Ann" in text(desk)
