"""Names, addresses, two-factor, blocking, and leaving."""

import json
import re
import time

import pytest
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.core import mail
from django.test import Client

from accounts.models import SignUpLink, SignUpPolicy, User
from games.matches.actions import chat, endings
from games.models import ChatMessage, Rating
from games.players.actions import accounts
from tests import vectors
from tests.accounts.test_login import PASSWORD, log_in, sign_up
from tests.helpers import begin, client_of, contested, fresh, html, invite, make, opening, text, url

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("name", "double"),
    [
        ("Bob", "B0b"),
        ("Bob", "Воb"),
        ("alice", "AIice"),
        ("Tom", "Torn"),
        ("scope", "ѕсоре"),
        ("Ann Lee", "ann.lee"),
    ],
)
def test_a_name_that_only_looks_like_another_is_refused(client, player, name, double):
    player(name)
    assert "looks too like" in text(sign_up(client, double), ".errorlist")


@pytest.mark.parametrize(
    "name",
    [
        "Admin",
        "аdmin7",
        "The Moderator",
        "C0mputer",
        "Guest 1234",
        "You",
        "DU",
        "la máquina",
        "Gast 1234",
    ],
)
def test_a_name_that_poses_as_staff_or_the_computer_is_reserved(client, name):
    assert "reserved" in text(sign_up(client, name), ".errorlist")


def test_honest_names_are_not_caught(player):
    player("Emile")
    names = ["Émile", "badminton", "Modesty", "Youssef", "Даша", "美咲"]
    assert [sign_up(Client(), name).status_code for name in names] == [302] * len(names)


def test_an_unverified_claim_never_locks_out_an_addresss_owner(clock):
    sign_up(Client(), "Squatter", email="ann@example.org")
    clock.wait(minutes=5)
    owner = Client()
    assert sign_up(owner, "Ann", email="ann@example.org").status_code == 302
    owner.post(re.search(r"http://127.0.0.1:8000(\S+)", mail.outbox[-1].body)[1])
    mail.outbox.clear()
    Client().post("/accounts/password/reset/", {"email": "ann@example.org"})
    (reset,) = mail.outbox
    assert "username is Ann" in reset.body


def test_two_factor_asks_for_a_code_and_takes_a_recovery_code_once(client, ann):
    log_in(client, "Ann")
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = html(client.get("/accounts/2fa/totp/activate/")).select_one("#authenticator_secret")[
        "value"
    ]
    code = format_hotp_value(hotp_value(secret, int(time.time()) // 30))
    client.post("/accounts/2fa/totp/activate/", {"code": code})
    recovery = client.get("/accounts/2fa/recovery-codes/download/").text.split()[0]
    for works in (True, False):
        other = Client()
        assert log_in(other, "Ann").url == "/accounts/2fa/authenticate/"
        other.post("/accounts/2fa/authenticate/", {"code": recovery})
        assert ("_auth_user_id" in other.session) == works


def test_other_devices_are_listed_and_can_be_logged_out(ann):
    here, there = Client(), Client(headers={"User-Agent": "Old tablet"})
    for client in (here, there):
        log_in(client, "Ann")
    assert "Old tablet" in text(here.get("/accounts/sessions/"))
    here.post("/accounts/sessions/")
    assert there.get("/inbox/").status_code == 302


def test_sign_up_can_be_by_invitation_or_closed():
    policy, link = SignUpPolicy.objects.create(mode="invited"), SignUpLink.objects.create()
    assert "isn't open" in text(sign_up(Client(), "Stranger"))
    first, second = Client(), Client()
    for client in (first, second):
        client.get(link.get_absolute_url())
    for client, name in ((first, "First"), (second, "Second")):
        sign_up(client, name)
    policy.mode = "closed"
    policy.save()
    second.get(SignUpLink.objects.create().get_absolute_url())
    sign_up(second, "Third")
    assert [user.username for user in User.objects.all()] == ["First"]


def test_a_block_works_both_ways_and_running_matches_go_on(match, ann, bob):
    posted = {ann: invite(ann, kind="lobby"), bob: invite(bob, kind="lobby")}
    client_of(bob).post("/players/Ann/block/")
    for one, other in ((ann, bob), (bob, ann)):
        client = client_of(one)
        challenge = {"opponent": "player", "player": other.username}
        assert "can't be invited" in text(client.post("/matches/new/", challenge), ".errorlist")
        assert other.username not in text(client.get("/lobby/"), "#lobby")
        assert "isn't open to you" in text(client.post(posted[other].get_invitation_url()))
        assert client.post(url("chat", match), {"text": "hi"}).status_code == 422
    assert make(match, opening(vectors.EXAMPLE, 9)).ply == 9
    client_of(bob).post("/players/Ann/block/", {"off": ""})
    assert client_of(ann).post(url("chat", match), {"text": "hi"}).status_code == 302


def test_with_chat_off_nothing_is_said_or_shown(match, ann, bob):
    chat.say(match, bob, "earlier")
    client_of(ann).post("/accounts/preferences/", {"theme": "device", "chat_off": "on"})
    assert "Chat is off" in text(client_of(bob).post(url("chat", match), {"text": "hi"}))
    assert "earlier" not in text(client_of(ann).get(match.get_absolute_url()))


def test_the_export_holds_your_data_and_no_unseen_card(match, ann, bob):
    chat.say(match, ann, "mine")
    chat.say(match, bob, "not hers")
    finished = begin(ann, bob, vectors.SOLITAIRE[1])
    endings.resign(finished.pk, bob)
    make(match, "t1-f")
    data = client_of(ann).get("/accounts/export/").json()
    assert (data["account"]["username"], [m["text"] for m in data["chat"]]) == ("Ann", ["mine"])
    assert data["matches"][0]["moves"] == ["t1-f"]
    assert data["matches"][1]["record"]["salt"] == finished.salt
    assert "deck" not in json.dumps(data["matches"][0])
    assert not any(secret in json.dumps(data) for secret in (match.salt, ann.password))


def test_closing_erases_the_person_and_opponents_keep_everything(addresses, ann, bob, client):
    lost = contested(ann, bob)
    endings.resign(lost.pk, ann)
    running, challenge = begin(ann, bob), invite(bob, kind="player", invited=ann)
    chat.say(running, ann, "my address is…")
    rating, hers = Rating.objects.get(user=bob).mu, client_of(ann)

    assert "isn't your password" in text(hers.post("/accounts/close/", {"password": "wrong"}))
    hers.post("/accounts/close/", {"password": PASSWORD})

    ann.refresh_from_db()
    assert (ann.email, ann.emailaddress_set.count(), ann.has_usable_password()) == ("", 0, False)
    assert [fresh(m).ending for m in (running, challenge)] == ["resigned", "declined"]
    assert (ChatMessage.objects.get().text, Rating.objects.get().mu) == ("", rating)
    his = client_of(bob)
    for path in ("/", "/inbox/", url("replay", lost), url("table", running), url("record", lost)):
        assert "Former player" in his.get(path).text
        assert "Ann" not in his.get(path).text
    assert sign_up(client, "Ann").status_code == 302


def test_many_accounts_can_be_closed(ann, bob):
    for user in (ann, bob):
        accounts.close(user)
    assert [str(user) for user in User.objects.all()] == ["Former player"] * 2


@pytest.mark.parametrize("way", [1, -1], ids=["to the blocker", "from the blocker"])
def test_a_block_ends_the_challenges_between_the_two(ann, bob, eve, way):
    challenges = [invite(a, kind="player", invited=b) for a, b in [(ann, bob)[::way], (eve, bob)]]
    client_of(bob).post("/players/Ann/block/")
    assert [fresh(each).is_waiting for each in challenges] == [False, True]


def test_a_sign_up_that_loses_a_race_for_its_name_is_sent_to_log_in(client, player, monkeypatch):
    player("Ann")
    monkeypatch.setattr(User.objects, "like", lambda name: User.objects.none())
    assert sign_up(client, "Ann").url.startswith("/accounts/login/")
