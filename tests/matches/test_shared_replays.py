"""A player shows a private replay to a friend."""

import pytest
from django.test import Client

from games.matches.actions import chat, endings, rematches
from games.moderation.actions.moderation import Act, moderate
from games.players.actions import accounts
from tests import vectors
from tests.config.test_logs import logged
from tests.helpers import HTMX, client_of, html, invite, klondike, make, opening, text, url


def share(user, match):
    page = client_of(user).post(url("share", match), follow=True)
    return html(page).select_one("#position-link")["value"].partition("?")[0]


@pytest.fixture
def over(match, bob):
    chat.say(match, bob, "between us")
    return endings.resign(make(match, opening(vectors.EXAMPLE, 11)).pk, bob)


def test_it_shows_the_moves_and_nothing_of_the_opponent(client, over, ann, moderator):
    link = share(ann, over)
    assert share(ann, over) == link
    assert text(client.get(f"{link}?ply=11"), ".latest") == "Ann won. Opponent resigned."
    moderate(Act(moderator, "void", ann, "Bob cheated.", over))
    pages = [client.get(f"{link}?ply=11", headers=each).text for each in ({}, HTMX)]
    for hidden in ("Bob", "between us", over.pk, over.salt):
        assert hidden not in "".join(pages)
    assert client.get(url("replay", over)).status_code == 302
    assert link not in logged(link)


def test_names_typed_on_one_device_stay_there(client, ann):
    match = endings.resign(make(invite(ann, kind="device", names=("Mum", "Tom")), "t1-f").pk, ann)
    said = text(client.get(f"{share(ann, match)}?ply=1"))
    assert ("Mum" in said, "Tom" in said, "Player 2" in said) == (False, False, True)


@pytest.mark.parametrize("how", ["stopped", "closed"])
def test_it_can_be_ended_by_its_maker_alone(over, ann, bob, how):
    link = share(ann, over)
    client_of(bob).post(url("share", over), {"off": ""})
    assert Client().get(link).status_code == 200
    if how == "closed":
        accounts.close(ann)
    else:
        client_of(ann).post(url("share", over), {"off": ""})
        assert share(ann, over) != link
    assert Client().get(link).status_code == 404


def test_there_is_none_while_the_deal_is_secret(client, match, ann):
    assert "/replays/" not in share(ann, match)
    solo = endings.resign(make(klondike(ann), "draw").pk, ann)
    link, again = share(ann, solo), rematches.restart(solo.pk, ann)
    assert client.get(link).status_code == 404
    endings.resign(again.pk, ann)
    assert client.get(link).status_code == 200
