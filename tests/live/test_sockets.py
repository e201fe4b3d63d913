import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from websockets.exceptions import InvalidStatus

from accounts.models import SignUpPolicy
from config.server.serve import MAX_SOCKET_MESSAGE
from games.sockets import consumer
from tests import helpers
from tests.accounts.test_login_changes import CHANGE
from tests.servers import until
from tests.vectors import EXAMPLE
from tests.visitors import closing_code, with_a_real_hash

pytestmark = pytest.mark.slow

FIRST_MOVE = helpers.opening(EXAMPLE)[0]


def opens(visitor, **headers):
    try:
        return visitor.socket(**headers)
    except InvalidStatus:
        return None


def test_both_players_hear_of_a_move_and_whose_turn_it_is(server, visitor, match, ann, bob):
    hers, his = visitor(server, ann).socket(), visitor(server, bob).socket()
    visitor(server, ann).move(match.pk, FIRST_MOVE, 0)
    assert hers.hear(topic="match", id=match.pk, ply=1)["turn"] == "you"
    assert his.hear(topic="match", id=match.pk, ply=1)["turn"] == "them"


def test_an_outsider_hears_nothing_of_a_private_match(server, visitor, match, ann, bob, eve):
    outsiders = [visitor(server, eve).socket(), visitor(server).socket()]
    assert [socket.follow(f"match.{match.pk}") for socket in outsiders] == ["refused"] * 2
    assert [socket.follow(f"user.{bob.pk}") for socket in outsiders] == ["refused"] * 2
    his = visitor(server, bob).socket()
    visitor(server, ann).move(match.pk, FIRST_MOVE, 0)
    his.hear(ply=1)
    assert [socket.drain() for socket in outsiders] == [[], []]


def test_anyone_may_follow_a_public_match(server, visitor, ann, bob):
    match = helpers.begin(ann, bob, public=True)
    socket = visitor(server).socket()
    assert socket.follow(f"match.{match.pk}") == "following"
    visitor(server, ann).move(match.pk, FIRST_MOVE, 0)
    assert socket.hear(ply=1)["turn"] == "watching"


def test_anyone_may_follow_the_lobby(server, visitor, ann):
    socket = visitor(server).socket()
    assert socket.follow("lobby") == "following"
    visitor(server, ann).submit("/matches/new/", game=helpers.SOLITAIRE, opponent="lobby")
    assert socket.hear() == {"topic": "lobby"}


def test_groups_that_do_not_exist_are_refused(server, visitor):
    socket = visitor(server).socket()
    for group in ("", "match.", "match.nosuchmatch000", "match.\0", "match.é", "x" * 500):
        assert socket.follow(group) == "refused"


def test_only_the_sites_own_pages_may_connect(server, visitor, ann):
    browser = visitor(server, ann)
    for origin in (None, "null", "https://elsewhere.example", "http://127.0.0.1:1", "http://["):
        assert not opens(browser, Origin=origin)
    assert not opens(browser, path="/elsewhere/")
    assert opens(browser)


def test_the_session_of_a_closed_account_hears_nothing(server, visitor, match, ann, bob):
    browser = visitor(server, bob)
    bob.is_active = False
    bob.save()
    socket = opens(browser)
    assert not socket or socket.follow(f"match.{match.pk}") == "refused"


@pytest.mark.parametrize("message", ["not JSON", "[]", "[" * 1000, b"{}"], ids=range(4))
def test_a_malformed_message_closes_the_socket(server, visitor, message):
    socket = visitor(server).socket()
    socket.connection.send(message)
    assert closing_code(socket) == consumer.POLICY_VIOLATION


def test_an_oversized_message_closes_the_socket(server, visitor):
    socket = visitor(server).socket()
    socket.connection.send(" " * MAX_SOCKET_MESSAGE + "{}")
    assert closing_code(socket) == 1009


def test_a_flood_of_messages_closes_the_socket(server, visitor):
    socket = visitor(server).socket()
    for _ in range(consumer.MAX_MESSAGES_A_MINUTE - 1):
        socket.drain()
    socket.connection.send("{}")
    assert closing_code(socket) == consumer.POLICY_VIOLATION


def test_one_socket_follows_only_so_many_groups(server, visitor, ann):
    games = [helpers.klondike(ann) for _ in range(consumer.MAX_FOLLOWED)]
    socket = visitor(server, ann).socket()  # which follows her own news already
    answers = [socket.follow(f"match.{game.pk}") for game in games]
    assert answers == ["following"] * (consumer.MAX_FOLLOWED - 1) + ["refused"]


def test_one_user_may_open_only_so_many_sockets(server, visitor, ann, bob):
    browser = visitor(server, ann)
    sockets = [browser.socket() for _ in range(consumer.MAX_SOCKETS_A_USER)]
    assert not opens(browser)
    assert opens(visitor(server, bob))
    sockets[0].connection.close()
    assert until(lambda: opens(browser))


def test_one_address_may_open_only_so_many_sockets_whatever_it_claims(server, visitor, ann):
    browser = visitor(server)
    for n in range(consumer.MAX_SOCKETS_AN_ADDRESS):
        until(lambda n=n: opens(browser, **{"X-Forwarded-For": f"192.0.2.{n}"}))
    assert not opens(browser, **{"X-Forwarded-For": "192.0.2.250"})
    assert opens(visitor(server, ann))


def test_a_private_site_opens_no_socket_for_a_stranger(server, visitor, ann):
    SignUpPolicy.objects.create(mode="private")
    assert not opens(visitor(server))
    assert visitor(server, ann).socket().follow("lobby") == "following"


@pytest.mark.parametrize("how", ["a new password", "a command", "expiry"])
def test_a_socket_ends_with_its_session(server, visitor, ann, how):
    phone, laptop = visitor(server), visitor(server)
    with_a_real_hash(ann)
    for browser in (phone, laptop):
        assert browser.log_in("Ann").is_redirect
    socket = phone.socket()
    if how == "a new password":
        laptop.submit("/accounts/password/change/", **CHANGE)
    elif how == "a command":  # in this process, which has no way to reach the server's sockets
        ann.set_password("quite another")
        ann.save()
    else:
        Session.objects.update(expire_date=timezone.now())
    assert closing_code(socket) == consumer.POLICY_VIOLATION
    assert phone.socket().follow(f"match.{helpers.klondike(ann).pk}") == "refused"
