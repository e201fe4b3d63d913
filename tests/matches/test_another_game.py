"""The site knows a game only by asking it."""

from dataclasses import replace

import pytest
from django.core.management import call_command

from games.matches.actions import start
from games.matches.actions.terms import Deal, Terms
from games.rules.cards import DECK
from tests.helpers import client_of, html, make, post_move, text, url


@pytest.fixture
def game(magpie, ann, bob):
    invitation = start.create(ann, Terms("magpie", "link", {"row": "dealt"}, seat=0), Deal(DECK))
    return start.accept(invitation.pk, bob)


def test_its_own_notation_is_read_however_it_is_typed(game, ann):
    refused = post_move(ann, game, "h-f")
    assert text(refused, ".refusal") == "That is not a move. Moves look like t10-nest."
    assert text(post_move(ann, game, " T10 - Nest "), "#log") == "You stole the 10♣."


def test_the_markup_carries_each_move(game, ann):
    card = html(client_of(ann).get(url("board", game))).select_one('[data-card="9C"]')
    assert (card["data-to"], card["data-moves"]) == ("t10 nest", "t9-t10 t9-nest")


@pytest.mark.parametrize(
    ("moves", "said"),
    [("t1-nest caw", "The fuller nest wins."), ("caw", "A draw: the nests are alike.")],
)
def test_its_ending_is_told_at_the_table_and_in_the_inbox(game, ann, bob, moves, said):
    game = make(game, moves)
    waiting = ann if moves != "caw" else bob
    assert said in text(client_of(waiting).get(game.get_absolute_url()), ".verdict")
    assert said in text(client_of(waiting).get("/inbox/"), "main")


def test_every_page_that_lists_it_opens(game, ann, moderator):
    game = make(game, "t1-nest caw")
    for path in ("/", "/players/Ann/", "/accounts/export/", url("replay", game), "/rules/magpie/"):
        assert b"agpie" in client_of(ann).get(path).getvalue(), path
    desk = client_of(moderator).get(f"/admin/games/match/{game.pk}/change/")
    assert text(desk, ".field-how_ended") == "Ending: cawed"
    call_command("verify")


def test_a_verb_that_it_says_nothing_of_still_has_a_button(game, ann, magpie, monkeypatch):
    monkeypatch.setattr(magpie, "about", replace(magpie.about, verbs=()))
    assert text(client_of(ann).get(url("board", game)), ".toolbar [value=caw]") == "Caw"
