import shutil
from contextlib import ExitStack

import pytest
from django.core.management import call_command

from tests import helpers
from tests.faults.play import ply_of, tables_of_both_games
from tests.servers import run, url_of_test_database

pytestmark = pytest.mark.slow


def play_on(tables, moves):
    """Returns once every table has moved again, and while they are still at it."""
    before = [table.ply for table in tables]
    for table in tables:
        table.allow(moves)
    for table, ply in zip(tables, before, strict=True):
        table.wait_for(ply + 1)


def test_twenty_kills_lose_no_acknowledged_move_and_double_none(serve, visitor, player):
    server = serve()
    tables = tables_of_both_games(server, visitor, player, pairs=3)
    with ExitStack() as playing:
        for table in tables:
            playing.enter_context(table)
        for _ in range(20):
            play_on(tables, moves=8)
            server.kill()
            for table in tables:
                assert table.ply <= helpers.fresh(table.match).ply
                table.allow(0)
            server.start()
        play_on(tables, moves=1)
    for table in tables:
        assert helpers.entries(table.match) == table.moves(helpers.fresh(table.match).ply)
    call_command("verify")
    assert server.bugs == []


def test_sigterm_during_play_is_a_clean_exit(serve, visitor, player):
    server = serve()
    tables = tables_of_both_games(server, visitor, player, pairs=2)
    with ExitStack() as playing:
        for table in tables:
            playing.enter_context(table).browsers[0].socket()
        play_on(tables, moves=100)
        assert server.stop() == 0
    for table in tables:  # what was begun was answered
        assert helpers.entries(table.match) == table.moves(table.ply)
    assert "ERROR" not in server.output


def test_a_backup_taken_during_play_restores_to_a_working_site(
    on_sqlite, serve, visitor, player, tmp_path
):
    server, backup = serve(), tmp_path / "backup.sqlite3"
    tables = tables_of_both_games(server, visitor, player, pairs=2)
    with ExitStack() as playing:
        for table in tables:
            playing.enter_context(table)
        play_on(tables, moves=150)
        acknowledged = [table.ply for table in tables]
        assert run("backup", backup, DATABASE_URL=url_of_test_database()).returncode == 0
    server.stop()

    restored = f"sqlite:///{shutil.copy(backup, tmp_path / 'db.sqlite3')}"
    assert "Matches checked: 4." in run("verify", DATABASE_URL=restored).stdout
    serve(port=server.port, DATABASE_URL=restored)
    for table, at_least in zip(tables, acknowledged, strict=True):
        ply = ply_of(table.browsers[0].board(table.match.pk))
        assert ply >= at_least
        seat, move = table.script[ply]
        assert table.browsers[seat].move(table.match.pk, move, ply).status_code == 200
