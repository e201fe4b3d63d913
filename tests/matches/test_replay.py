import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.matches.actions import endings
from games.matches.queries import history
from games.models import Match
from games.rules import EDITIONS, GAMES
from games.rules.double_solitaire.rules import DoubleSolitaire
from tests import vectors
from tests.helpers import (
    SOLITAIRE,
    cards_on,
    client_of,
    fresh,
    html,
    invite,
    klondike,
    make,
    opening,
    post_move,
    text,
    url,
)


@pytest.fixture
def finished(match):
    return make(match, vectors.EXAMPLE["moves"])


def at(user, match, ply):
    return client_of(user).get(url("replay", match), {"ply": ply})


def test_every_position_is_as_the_rules_give_it(finished):
    replayed = [history.position_at(finished, step) for step in range(finished.step + 1)]
    assert replayed == vectors.positions(vectors.EXAMPLE)


def test_a_position_has_its_cards_its_words_and_the_ways_on(match, bob):
    make(match, opening(vectors.EXAMPLE, 14))
    response = at(bob, match, 3)
    assert cards_on(response, "t2") == "KD QS"
    assert text(response, ".prompt") == "Ann played the Q♠ on to the K♦."
    links = [link["href"] for link in html(response).select(".controls a")]
    assert links == [f"?ply={ply}" for ply in (0, 0, 2, 4, 7, 14)]
    assert len(html(response).select("#moves a")) == 14


@pytest.mark.parametrize(("asked", "shown"), [("", "0"), ("-3", "0"), ("x", "0"), ("99", "2")])
def test_a_replay_stays_within_what_has_been_played(match, ann, asked, shown):
    make(match, "t1-f draw")
    assert html(at(ann, match, asked)).select_one("#board")["data-ply"] == shown


def test_a_corrected_rule_leaves_old_matches_to_their_own_version(match, ann, monkeypatch):
    class Corrected(DoubleSolitaire):
        version = 2

        def _refusal(self, state, move):
            return "Not any more."

    make(match, "t1-f draw")
    monkeypatch.setitem(GAMES, SOLITAIRE, Corrected())
    monkeypatch.setitem(EDITIONS, (SOLITAIRE, 2), GAMES[SOLITAIRE])
    assert cards_on(at(ann, match, 2), "h") == "QS"
    assert post_move(ann, match, "h-t2").status_code == 200
    assert invite(ann).rules_version == 2


@pytest.mark.parametrize("damage", [{"rules_version": 9}, {"state": {}, "deck": "AS"}])
def test_a_match_that_cannot_be_replayed_says_so_and_can_be_ended(match, ann, damage):
    Match.objects.update(**damage)
    assert "can't be shown or replayed" in text(at(ann, match, 0))
    assert "End this match" in text(client_of(ann).get(match.get_absolute_url()), "#board")
    assert post_move(ann, match, "t1-f").status_code == 422
    client_of(ann).post(url("resign", match))
    assert fresh(match).is_over


def check(tmp_path, *contents):
    paths = [tmp_path / f"{number}.json" for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    said = StringIO()
    try:
        call_command("check_record", *map(str, paths), stdout=said, stderr=said)
    except CommandError as error:
        said.write(str(error))
    return said.getvalue()


def test_the_record_holds_the_match_and_checks_however_it_was_saved(finished, ann, tmp_path):
    record = client_of(ann).get(url("record", finished)).json()
    assert record["players"] == ["Ann", "Bob"]
    assert record["deck"] == vectors.EXAMPLE["deck"].split()
    assert record["moves"] == vectors.EXAMPLE["moves"].split()
    assert record["result"] == {"winner": 0, "reason": "out"}
    pretty = json.dumps(record, indent=2).replace("\n", "\r\n").replace("strict", " Strict ")
    said = check(tmp_path, record, pretty.encode("utf-8-sig"), pretty.encode("utf-16"))
    assert said.count("good. Double Solitaire, 268 entries") == 3


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"format": 2}, "format:"),
        ({"game": "snap"}, "game:"),
        ({"rules_version": 9}, "rules_version:"),
        ({"options": {"plays": ["free"]}}, "options: plays"),
        ({"deck": ["XX"]}, "deck: 'XX' is not a card"),
        ({"deck": ["AS"] * 52}, "deck:"),
        ({"deck": vectors.EXAMPLE["deck"].split()[::-1]}, "fingerprint:"),
        ({"salt": None}, "salt: this must be text"),
        ({"salt": "\ud800"}, "This holds \\ud800, which is only half of a character"),
        ({"players": []}, "players:"),
        ({"deal": 7}, "deal: that number does not give this deck"),
        ({"deal": "banana"}, "deal: this must be a whole number"),
        ({"moves": ["t1-f", "draw", "h-t3"]}, "move 3 ('h-t3'): The Q♠ can't go on the 7♣"),
        ({"moves": ["t1-f", "draw", "undo"]}, "move 3 ('undo')"),
        ({"moves": [7]}, "move 1 ('7')"),
        ({"result": {"winner": 0, "reason": "out"}}, "result:"),
        ({"result": {"winner": 5, "reason": "resigned"}}, "result:"),
    ],
)
def test_check_record_names_the_first_bad_move_or_field(match, ann, tmp_path, change, named):
    endings.resign(make(match, "t1-f undo redo").pk, ann)
    record = client_of(ann).get(url("record", match)).json()
    said = check(tmp_path, record | change, record)
    assert f"0.json: {named}" in said
    assert "1 of 2 records failed" in said


def test_a_records_number_must_give_its_deck(ann, tmp_path):
    match = klondike(ann)
    endings.resign(match.pk, ann)
    record = client_of(ann).get(url("record", match)).json()
    others = [record | {"deal": number} for number in (record["deal"] + 1, 0, None)]
    said = check(tmp_path, record, *others)
    assert said.count("deal: that number") == said.count("good.") == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not JSON"),
        (b"\xff\x00\xfe", "not JSON"),
        (b"[]", "one JSON object"),
        (b"{}", "missing"),
    ],
)
def test_check_record_explains_a_file_that_is_no_record(tmp_path, content, cause):
    assert cause in check(tmp_path, content)
