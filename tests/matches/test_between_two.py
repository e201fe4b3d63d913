"""What two players offer each other, and are told of each other."""

import pytest
from django.core import mail

from accounts.models import User
from games.matches.actions import chat, clocks, endings
from games.matches.queries.log import absence_of
from games.models import Match
from tests import vectors
from tests.helpers import FOR_TWO, begin, client_of, contested, fresh, invite, make, text, url

pytestmark = pytest.mark.django_db


def challenge(host, invited, **fields):
    asked = {"opponent": "player", "player": invited.username} | fields
    return client_of(host).post("/matches/new/", asked, follow=True)


@pytest.mark.parametrize("first", ["challenge", "rematch"])
@pytest.mark.parametrize("second", ["challenge", "another game"])
def test_of_offers_that_cross_the_second_player_is_shown_the_first(match, ann, bob, first, second):
    endings.resign(match.pk, bob)
    challenge(ann, bob) if first == "challenge" else client_of(ann).post(url("rematch", match))
    offer = Match.objects.get(status="waiting")
    response = challenge(bob, ann, **({"game": FOR_TWO} if second == "another game" else {}))
    assert response.redirect_chain == [(offer.get_invitation_url(), 302)]
    assert "Ann has challenged you already." in text(response, ".toast")
    assert Match.objects.count() == 2


def test_rematch_shows_a_challenge_that_is_waiting_and_works_once_it_is_declined(match, ann, bob):
    endings.resign(match.pk, bob)
    offer, client = invite(ann, kind="player", invited=bob), client_of(bob)
    assert client.post(url("rematch", match)).url == offer.get_invitation_url()
    assert Match.objects.count() == 2
    client.post(f"{offer.get_invitation_url()}decline/")
    assert client.post(url("rematch", match)).url == fresh(match).rematch.get_absolute_url()


@pytest.mark.parametrize(
    ("moves", "summary"),
    [("t1-f undo t1-f", "Ann made 1 play."), ("t1-f undo", "Ann undid: ")],
)
def test_plays_that_were_undone_are_not_counted(match, moves, summary):
    assert absence_of(make(match, moves).seating[1]).summary.startswith(summary)


def is_flagged(user):
    client = client_of(user)
    on_home = "New message" in text(client.get("/"), "main")
    assert on_home == ("has written to you" in text(client.get("/inbox/"), "main"))
    return on_home


@pytest.mark.parametrize("how", ["reads it", "has no scripts", "answers", "turns chat off"])
def test_a_message_stays_marked_until_it_is_read(match, ann, bob, how):
    chat.say(match, ann, "Hello"), chat.say(match, ann, "Are you there?")
    first, second = match.messages.order_by("pk")
    client = client_of(bob)
    client.get(url("table", match))
    client.post(url("presence", match), {"here": "yes", "ply": 0, "read": first.pk})
    assert is_flagged(bob)
    if how == "reads it":
        client.post(url("presence", match), {"here": "yes", "ply": 0, "read": second.pk})
    elif how == "has no scripts":
        client.get(url("chat", match))
    elif how == "answers":
        chat.say(match, bob, "Yes")
    else:
        User.objects.filter(pk=bob.pk).update(chat_off=True)
        client.get(url("table", match))
    assert not is_flagged(bob)


def mails_to(user, clock):
    clock.wait(minutes=4)
    own = [each for each in mail.outbox if each.to == [f"{user.username.lower()}@example.org"]]
    return [body for each in own for body in (each.body, each.alternatives[0].content)]


@pytest.mark.usefixtures("addresses")
class TestMail:
    def test_a_digest_tells_two_games_apart(self, clock, ann, bob):
        User.objects.update(mail="daily")
        begin(ann, bob), begin(ann, bob, vectors.FOR_TWO[1])
        clock.wait(minutes=4), clock.wait(days=1)
        digest, _ = mails_to(ann, clock)
        assert {line for line in digest.splitlines() if "your turn" in line} == {
            "It's your turn against Bob · Double Solitaire",
            "It's your turn against Bob · Klondike for Two",
        }

    def test_a_challenge_has_its_terms(self, clock, ann, bob):
        invite(ann, kind="player", invited=bob, rated=True, days_a_turn=7)
        assert ["It is rated. 7 days a turn." in each for each in mails_to(bob, clock)] == [
            True
        ] * 2

    def test_a_rated_result_has_the_game_and_the_new_rating(self, clock, ann, bob):
        match = endings.resign(contested(ann, bob).pk, bob)
        told = f"Your rating is now {fresh(match).seating[0].rating} (+"
        bodies = mails_to(ann, clock)
        assert [told in each and "· Double Solitaire" in each for each in bodies] == [True] * 2

    def test_a_gift_has_the_game_and_the_new_deadline(self, clock, ann, bob):
        clocks.give_more_time(begin(ann, bob, days_a_turn=1).pk, bob)
        (gift, _) = [each for each in mails_to(ann, clock) if "a day more" in each]
        assert "a day more · Double Solitaire\nPlay by Wednesday 3 March, 12:00 UTC." in gift


def test_the_resign_question_says_when_no_rating_will_change(ann, bob):
    def asked(match):
        return text(client_of(ann).get(url("resign", match)), "main")

    assert "no rating will change" in asked(begin(ann, bob, rated=True))
    assert "no rating will change" not in asked(contested(ann, bob))
