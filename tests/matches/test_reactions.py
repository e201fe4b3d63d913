from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from accounts.models import Block, User
from accounts.models.user import FOR_GOOD
from games.models import Reaction
from games.reactions.actions import REACTIONS
from tests.helpers import client_of, html, invite, url
from tests.rush.helpers import race


def react(user, match, reaction="hello"):
    return client_of(user).post(url("react", match), {"reaction": reaction})


def collect(user, match):
    return client_of(user).post(url("reactions", match)).json()


def test_the_latest_waits_for_somebody_who_is_away_and_is_shown_once(match, ann, bob):
    assert [react(ann, match, each).status_code for each in ("oops", " Heart ")] == [204, 204]
    assert [collect(user, match) for user in (ann, bob, bob)] == [{}, {"0": "heart"}, {}]


def test_each_has_a_picture_and_a_button(match, ann):
    buttons = html(client_of(ann).get(url("table", match))).select("#reactions button")
    assert [button["value"] for button in buttons] == Reaction.Kind.values
    pictures = Path(finders.find("art/reactions.svg")).read_text()
    assert [kind for kind in Reaction.Kind.values if f'id="{kind}"' not in pictures] == []


def test_only_the_sites_own_are_sent_and_not_too_often(match, ann, bob, clock):
    assert react(ann, match, "<b>").status_code == 422
    answers = [react(ann, match).status_code for _ in range(REACTIONS.limit + 1)]
    assert answers == [204] * REACTIONS.limit + [429]
    assert react(bob, match).status_code == 204


def block(ann, bob):
    Block.objects.create(blocker=bob, blocked=ann)


def mute(ann, bob):
    User.objects.filter(pk=ann.pk).update(muted_until=FOR_GOOD)


def no_chat(ann, bob):
    User.objects.filter(pk=bob.pk).update(chat_off=True)


@pytest.mark.parametrize("silence", [block, mute, no_chat])
def test_a_block_a_mute_and_no_chat_stop_even_one_that_waits(match, ann, bob, silence):
    react(ann, match)
    silence(ann, bob)
    assert (collect(bob, match), react(ann, match).status_code) == ({}, 422)
    assert html(client_of(ann).get(url("table", match))).select('[data-may-send="no"]')


def test_at_a_table_of_three_it_reaches_those_who_listen(ann, bob, eve):
    match = race(ann, bob, eve)
    no_chat(ann, bob)
    react(ann, match)
    assert [collect(user, match) for user in (bob, eve)] == [{}, {"0": "hello"}]


def test_there_is_nobody_to_react_to_in_a_match_with_the_computer(ann):
    assert react(ann, invite(ann, kind="computer", level="easy")).status_code == 422
