"""What an open table gets and says on its socket."""

import gzip
import json
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.utils import timezone

from accounts.login.adapters import reset_link
from games.matches.actions import presence
from games.models import Seat
from games.sockets.consumer import POLICY_VIOLATION
from tests import helpers, vectors
from tests.servers import PATIENCE, until
from tests.visitors import closing_code

pytestmark = pytest.mark.slow


@pytest.fixture
def sit(server, visitor):
    sockets = []

    def open_table(user, match, *, boards=True):
        sockets.append(socket := visitor(server, user).socket())
        if boards:
            socket.connection.send(json.dumps({"boards": match.pk}))
        ask(socket, match)
        return socket

    yield open_table
    for socket in sockets:
        socket.connection.close()
    # The server notes each closing, which must not meet the emptying of the database.
    until(lambda: not Seat.objects.filter(here_until__gt=timezone.now() + presence.PRESENCE))


def ask(socket, match, seen=0):
    socket.connection.send(json.dumps({"at": match.pk, "seen": seen}))
    while (message := socket.hear())["topic"] not in ("table", "refused"):
        pass
    return message


def board_before(socket, ply):
    """The board, if any, that comes ahead of the news of this ply."""
    board = None
    while (
        isinstance(data := socket.connection.recv(PATIENCE), bytes) or f'"ply": {ply},' not in data
    ):
        board = gzip.decompress(data).decode() if isinstance(data, bytes) else None
    return board


def here_for(user):
    return Seat.objects.get(user=user).here_until - timezone.now()


@pytest.mark.parametrize(
    "vector", [vectors.EXAMPLE, vectors.GOING_OUT], ids=["solitaire", "for two"]
)
def test_the_opponent_is_sent_just_the_board_that_they_would_fetch(
    server,
    visitor,
    sit,
    ann,
    bob,
    vector,
):
    bob.time_zone = "Asia/Tokyo"
    bob.save()
    match = helpers.begin(ann, bob, vector, days_a_turn=3)
    sockets = {user: sit(user, match) for user in (ann, bob)}
    for ply, move in enumerate(helpers.opening(vector, 12)):
        mover = helpers.fresh(match).seat_to_move.user
        other = bob if mover == ann else ann
        visitor(server, mover).move(match.pk, move, ply)
        assert board_before(sockets[other], ply + 1) == visitor(server, other).board(match.pk).text
        assert board_before(sockets[mover], ply + 1) is None


def test_nobody_else_is_sent_a_board_even_if_they_ask(server, visitor, sit, ann, bob, eve):
    match = helpers.begin(ann, bob, public=True)
    released_program, watcher = sit(bob, match, boards=False), sit(eve, match)
    other_table = sit(bob, helpers.begin(bob, eve))
    watcher.follow(f"match.{match.pk}")
    visitor(server, ann).move(match.pk, "t1-f", 0)
    assert [board_before(each, 1) for each in (released_program, watcher, other_table)] == [
        None
    ] * 3


def test_a_table_is_told_the_revision_and_whether_it_has_company(sit, match, ann, bob):
    Seat.objects.update(here_until=None)
    hers = sit(ann, match)
    assert ask(hers, match)["company"] is False
    sit(bob, match)
    moved = helpers.make(match, "t1-f")  # in this process, so nobody is told
    answer = {"topic": "table", "id": match.pk, "revision": moved.revision, "company": True}
    assert ask(hers, match, seen=99) == answer
    ask(hers, match, seen=1)
    assert Seat.objects.get(user=ann).seen_ply == 1


def test_only_its_players_and_watchers_can_ask_about_a_match(server, visitor, ann, bob, eve):
    private, public = helpers.begin(ann, bob), helpers.begin(ann, bob, public=True)
    for socket in (visitor(server, eve).socket(), visitor(server).socket()):
        socket.follow(f"match.{public.pk}")
        assert [ask(socket, each)["topic"] for each in (private, public)] == ["refused", "table"]
        for odd in ({"at": "\0"}, {"at": None}, {"at": private.pk, "seen": "x"}):
            socket.connection.send(json.dumps(odd))
            assert socket.hear()["topic"] == "refused"


@pytest.mark.parametrize("how", ["closes", "goes out of view"])
def test_a_player_is_at_the_table_for_as_long_as_its_socket_says_so(sit, match, ann, how):
    socket = sit(ann, match)
    assert here_for(ann) > timedelta(minutes=3)
    socket.connection.close() if how == "closes" else socket.drain()
    until(lambda: here_for(ann) <= presence.PRESENCE)


def test_a_new_password_ends_the_boards_that_went_to_the_old_one(server, visitor, sit, match, ann):
    socket, browser = sit(ann, match), visitor(server)
    ann.refresh_from_db()  # the link depends on her last login
    page = browser.get(urlsplit(reset_link(ann)).path).headers["Location"]
    assert browser.submit(
        page, password1="another long password", password2="another long password"
    ).is_redirect
    assert closing_code(socket) == POLICY_VIOLATION
