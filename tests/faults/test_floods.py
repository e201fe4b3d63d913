import socket

import pytest

from config.server.bodies import MAX_BYTES
from tests import helpers
from tests.servers import PATIENCE, command_after

pytestmark = pytest.mark.slow

# So that only the design, and not the time limit, can be what lets others through.
ENDLESS_PATIENCE = "from config.server import bodies; bodies.MAX_SECONDS = 3600"
FEW_MOVES = """
    import dataclasses
    from games.matches.actions import play
    play.MOVES = dataclasses.replace(play.MOVES, limit=10)
"""


def start_upload(server, match, length):
    upload = socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE)
    upload.sendall(
        f"POST {helpers.url('move', match)} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        f"Cookie: csrftoken={'a' * 32}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        f"Content-Length: {length}\r\n\r\nmove=".encode()
    )
    return upload


def test_stalled_uploads_hold_up_nobody_else(serve, visitor, running, ann):
    game, server = helpers.klondike(ann), serve(command=command_after(ENDLESS_PATIENCE))
    for _ in range(100):
        running(start_upload(server, game, length=100))
    assert visitor(server, ann).move(game.pk, "draw", 0).status_code == 200


def test_an_oversized_body_is_refused_before_it_is_sent(serve, ann):
    with start_upload(serve(), helpers.klondike(ann), length=MAX_BYTES + 1) as upload:
        assert upload.recv(12) == b"HTTP/1.1 413"


def test_a_flood_of_moves_is_refused_and_others_play_on(serve, visitor, ann, bob):
    server = serve(command=command_after(FEW_MOVES))
    hers, his, browser = helpers.klondike(ann), helpers.klondike(bob), visitor(server, ann)
    flood = (browser.move(hers.pk, "draw", 0) for _ in range(100))
    refusal = next(answer for answer in flood if answer.status_code == 429)
    assert "the limit is 10 moves each minute" in refusal.text
    assert visitor(server, bob).move(his.pk, "draw", 0).status_code == 200
