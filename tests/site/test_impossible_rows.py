"""The database refuses them, `verify` finds them, and an upgrade repairs them."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from accounts.models import Block, User
from games.matches.actions import endings
from games.models import AuditEntry, Match, PlayedMove, Rating, Seat
from tests.helpers import contested, invite, klondike, make
from tests.servers import run

RELEASE = Path(__file__).parents[1] / "releases" / "0.1.0" / "database.sql"
OVER = {"status": "over", "ending": "out", "winner": 0, "ended_at": timezone.now()}


@pytest.mark.parametrize(
    "damage",
    [
        OVER | {"winner": 7},
        OVER | {"winner": 1},
        OVER | {"winner": None},
        OVER | {"ending": ""},
        OVER | {"ending": "void"},
        OVER | {"ending": "expired", "winner": None},
        OVER | {"ended_at": None},
        OVER | {"deadline": timezone.now()},
        {"rated": True},
        {"winner": 0},
        {"status": "paused"},
        {"kind": "team"},
        {"turn": 1},
        {"step": 1},
    ],
    ids=lambda damage: " ".join(damage),
)
def test_the_database_refuses_an_impossible_game(ann, damage):
    games = Match.objects.filter(pk=klondike(ann).pk)
    with pytest.raises(IntegrityError), transaction.atomic():
        games.update(**damage)
    assert games.update(**OVER)


@pytest.mark.parametrize("model", [PlayedMove, AuditEntry])
def test_history_can_only_be_added_to(match, model):
    make(match, "t1-f")
    rows = model.objects.all()
    for change in (
        lambda: rows.update(id=9),
        rows.delete,
        lambda: rows.bulk_update(list(rows), ["match"]),
        lambda: rows.bulk_create([], update_conflicts=True),
        lambda: match.moves.update(text="draw"),
    ):
        with pytest.raises(TypeError, match="is never"):
            change()


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda a, b: Block.objects.create(blocker=b, blocked=a), "open across a block"),
        (lambda a, b: User.objects.filter(pk=b.pk).update(closed_at=timezone.now()), "closed"),
        (lambda a, b: Rating.objects.update(mu=40), "rating is not what"),
        (lambda a, b: Seat.objects.update(rating=None), "rating is not what"),
    ],
)
def test_verify_finds_what_no_constraint_can_refuse(ann, bob, capsys, damage, fault):
    endings.resign(contested(ann, bob).pk, bob)
    invite(ann, kind="player", invited=bob)
    call_command("verify")
    damage(ann, bob)
    with pytest.raises(CommandError, match="impossible"):
        call_command("verify")
    assert fault in capsys.readouterr().out


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite can ignore its constraints.")
def test_verify_finds_a_row_that_got_past_a_constraint(ann, capsys):
    klondike(ann)
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA ignore_check_constraints = on")
        Match.objects.update(rated=True)
        cursor.execute("PRAGMA ignore_check_constraints = off")
    with pytest.raises(CommandError):
        call_command("verify")
    assert "breaks match_rated_between_people" in capsys.readouterr().out


DAMAGE = {
    "3qywi532rpls35": "status = 'over', rated = 1, ending = '', winner = 7",
    "40ysj6qcu81qse": "turn = 3, undo_to = 99, redo_to = 999",
    "8xbjwnzz8h2s1r": "kind = 'computer', rated = 1, winner = 1, ending = 'out'",
    "dxgzwp1ssfab55": "deadline = '2027-01-01', ended_at = NULL",
    "cy08aep8ugyy3w": "invited_id = 4",  # a closed account
}
RESULTS = """
    SELECT m.id, status, ending, winner, number, result, rating, mu_change, mu, sigma, matches
    FROM games_match m JOIN games_seat s ON m.id = match_id
    LEFT JOIN games_rating r ON r.user_id = s.user_id
"""


@pytest.mark.slow
@pytest.mark.parametrize("damage", [{}, DAMAGE], ids=["sound", "damaged"])
def test_an_upgrade_repairs_and_logs_the_impossible_and_leaves_the_rest(tmp_path, damage):
    path = tmp_path / "db.sqlite3"
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript(RELEASE.read_text("utf-8"))
        for match, change in damage.items():
            database.execute(f"UPDATE games_match SET {change} WHERE id = ?", [match])
        before = set(database.execute(RESULTS))
    migrated = run("migrate", DATABASE_URL=f"sqlite:///{path}")
    assert migrated.returncode == 0, migrated.stderr
    assert set(re.findall(r"Repaired \w+ (\w+)", migrated.stderr)) >= damage.keys()
    assert ("Repaired" in migrated.stderr) == bool(damage)
    with closing(sqlite3.connect(path)) as database:
        changed = before - set(database.execute(RESULTS))
    assert {row[0] for row in changed} <= damage.keys()
    verified = run("verify", DATABASE_URL=f"sqlite:///{path}")
    assert verified.returncode == 0, verified.stdout
