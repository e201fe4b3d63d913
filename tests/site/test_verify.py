import pytest
from django.core.management import CommandError, call_command

from games.matches.actions import endings, start
from games.models import Match, PlayedMove, Seat
from tests import helpers
from tests.vectors import EXAMPLE, KLONDIKE_WIN


@pytest.fixture
def finished(match):
    return helpers.make(match, EXAMPLE["moves"])


def test_sound_matches_of_every_sort_pass_behind_a_progress_bar(finished, ann, bob, capsys):
    helpers.invite(ann)
    start.withdraw(helpers.invite(ann).pk, ann)
    endings.resign(helpers.begin(ann, bob).pk, bob)
    helpers.make(helpers.begin(ann, bob), helpers.opening(EXAMPLE, 30))
    helpers.make(helpers.klondike(ann), "draw draw undo undo redo t1-t4")
    helpers.make(helpers.klondike(ann), KLONDIKE_WIN["moves"])
    call_command("verify")
    printed = capsys.readouterr()
    assert printed.out == "Matches checked: 7. All are sound.\n"
    assert "7/7" in printed.err


@pytest.mark.parametrize(
    ("model", "which", "damage", "fault"),
    [
        (Match, {}, {"state": {}}, "stored position"),
        (Match, {}, {"salt": "another"}, "fingerprint"),
        (Match, {}, {"winner": 1}, "result"),
        (
            Match,
            {},
            {"status": "playing", "ending": "", "winner": None, "ended_at": None},
            "result",
        ),
        (Match, {}, {"ply": 300}, "its ply is 300"),
        (Match, {}, {"rules_version": 99}, "version 99"),
        (PlayedMove, {"number": 2}, {"text": "f-f"}, "move 2"),
        (PlayedMove, {"number": 25}, {"snapshot": {"turn": 0}}, "snapshot at entry 25"),
        (Seat, {}, {"result": "won"}, "result of seat"),
    ],
)
def test_a_damaged_match_is_named_with_its_fault(
    finished, ann, capsys, model, which, damage, fault
):
    model._base_manager.filter(**which).update(**damage)
    helpers.klondike(ann)
    with pytest.raises(CommandError, match="1 of 2 matches failed"):
        call_command("verify")
    line = capsys.readouterr().out
    assert line.startswith(finished.pk)
    assert fault in line
