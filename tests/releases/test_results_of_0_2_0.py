"""Tables, champions and marks for help that release 0.2.0 showed stand after an upgrade."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.helpers import html, text
from tests.servers import Server
from tests.visitors import Visitor

pytestmark = pytest.mark.slow

# In both seasons, Cat left before playing Émile. Ann had read the record of a game for one.
AS_0_2_0_STORED_IT = """
    CREATE TEMP VIEW id AS SELECT
        (SELECT id FROM accounts_user WHERE username = 'Cat') AS cat,
        (SELECT id FROM accounts_user WHERE username = 'Émile') AS emile;
    CREATE TEMP TABLE left_unplayed AS SELECT match_id, first_id = cat AS winner
        FROM games_fixture, id WHERE first_id IN (cat, emile) AND second_id IN (cat, emile);
    UPDATE games_match SET status = 'over', ending = 'forfeit', ended_at = turn_began_at,
        deadline = NULL, due_at = NULL,
        winner = (SELECT winner FROM left_unplayed WHERE match_id = games_match.id)
        WHERE id IN (SELECT match_id FROM left_unplayed);
    UPDATE games_seat SET result = iif(user_id = (SELECT cat FROM id), 'lost', 'won')
        WHERE match_id IN (SELECT match_id FROM left_unplayed);
    UPDATE games_seasonplayer SET out = 'left' WHERE user_id = (SELECT cat FROM id);
    UPDATE games_season SET due_at = began_at;

    UPDATE games_match SET record_read = 1, created_at = '2026-11-01 00:00:00',
        deck = (SELECT deck FROM games_match WHERE kind = 'solo' AND winner = 0)
        WHERE kind = 'solo' AND rematch_id IS NOT NULL;
"""


def test_a_finished_season_keeps_its_table_and_one_under_way_takes_the_new_rules(tmp_path):
    path = tmp_path / "db.sqlite3"
    with closing(sqlite3.connect(path)) as database:
        database.executescript((Path(__file__).parent / "0.2.0/database.sql").read_text("utf-8"))
        database.executescript(AS_0_2_0_STORED_IT)
        seasons = database.execute(
            "SELECT club_id, id FROM games_season ORDER BY number"
        ).fetchall()
        ((won,),) = database.execute(
            "SELECT id FROM games_match WHERE kind = 'solo' AND winner = 0"
        )
        ((forfeit,), _) = database.execute("SELECT match_id FROM left_unplayed")

    with Server(DATABASE_URL=f"sqlite:///{path}") as site, Visitor(site) as ann:
        ann.log_in("Ann")
        finished, under_way = (ann.get(f"/clubs/{club}/seasons/{pk}/") for club, pk in seasons)
        assert ann.get(f"/matches/{won}/record.json").json()["helped"] is True
        assert "Cat went out of the season" in text(ann.get(f"/matches/{forfeit}/"), "#result")

    def table(page):
        rows = html(page).select("[data-player]")
        return {row["data-player"]: (row.td.text, row["data-points"]) for row in rows}

    assert table(finished) == {"Ann": ("1", "2"), "Émile": ("2", "1"), "Cat": ("3", "0")}
    assert text(finished, ".champion p") == "You are the champion!"
    assert table(under_way)["Cat"] == table(under_way)["Émile"] == ("–", "0")
