import signal
import sys

import pytest

from tests import helpers
from tests.servers import command_after, until
from tests.vectors import EXAMPLE

pytestmark = pytest.mark.slow

TIME_MACHINE = """
import signal, time
import time_machine

def skip_two_days(*_):
    time_machine.travel(time.time() + 2 * 86400).start()
    print("Two days later", flush=True)

signal.signal(signal.SIGUSR1, skip_two_days)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a signal that Windows lacks.")
def test_a_socket_open_for_more_than_a_day_still_hears_of_moves(serve, visitor, match, ann, bob):
    server = serve(command=command_after(TIME_MACHINE))
    socket = visitor(server, bob).socket()
    server.process.send_signal(signal.SIGUSR1)
    until(lambda: server.has_said("Two days later"))
    for ply, move in enumerate(helpers.opening(EXAMPLE, 2)):
        mover = helpers.fresh(match).seat_to_move.user
        visitor(server, mover).move(match.pk, move, ply)
        assert socket.hear(topic="match", ply=ply + 1)["id"] == match.pk
