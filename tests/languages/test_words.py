"""Each player reads their own language, and programs still get English."""

import re

import pytest
from django.core import mail
from django.utils import translation

from accounts.models import User
from games.matches.actions import chat, endings
from games.models import Notice, PlayedMove
from games.notifications.actions import notices
from games.rules import GAMES, Card, IllegalMove, Message
from games.rules.card_names import name_of
from games.rules.messages import YOU
from games.words import say
from tests import vectors
from tests.helpers import (
    FOR_TWO,
    SOLITAIRE,
    begin,
    client_of,
    html,
    make,
    opening,
    post_move,
    text,
    url,
)

PLAYED = "{player} played the {card} on to the {onto}"


def speaking(user, language):
    User.objects.filter(pk=user.pk).update(language=language, language_is_fixed=True)
    user.refresh_from_db()
    return client_of(user)


@pytest.mark.parametrize(
    ("language", "player", "cards", "said"),
    [
        ("de", "Ann", "JS QH", "Ann hat den B♠ auf die D♥ gelegt"),
        ("de", YOU, "AS 2H", "Du hast das A♠ auf die 2♥ gelegt"),
        ("de", "", "QS KH", "die D♠ auf den K♥ gelegt"),
        ("es", "Ann", "QS KH", "Ann jugó la Q♠ sobre el K♥"),
        ("es", YOU, "TS JH", "Jugaste el 10♠ sobre la J♥"),
        ("de", "[a|b] {card}", "2S 3H", "[a|b] {card} hat die 2♠ auf die 3♥ gelegt"),
        ("en", YOU, "JS QH", "You played the J♠ on to the Q♥"),
    ],
)
def test_a_sentence_agrees_with_its_cards_and_its_player(language, player, cards, said):
    card, onto = map(Card.parse, cards.split())
    with translation.override(language):
        assert say(Message(PLAYED, player=player, card=card, onto=onto)) == said


def test_cards_are_spoken_in_each_language():
    for language, spoken in {"de": "Pik-Dame", "es": "reina de picas"}.items():
        with translation.override(language):
            assert say(name_of(Card.parse("QS"))) == spoken


def test_the_rules_give_a_program_english_whatever_is_active():
    rules = GAMES[SOLITAIRE]
    with translation.override("de"), pytest.raises(IllegalMove) as refusal:
        rules.apply(rules.deal(rules.cards), rules.parse_move("discard"))
    with translation.override("de"):
        assert re.match("The|Turn", str(refusal.value))
        assert say(refusal.value) != str(refusal.value)
        assert (str(rules.name), say(rules.name)) == ("Double Solitaire", "Doppel-Solitär")


def test_two_players_of_one_match_each_read_their_own(match, ann, bob):
    german, spanish = speaking(ann, "de"), speaking(bob, "es")
    post_move(ann, match, "t1-f")
    for _ in range(2):  # the second time from the caches
        assert "Du hast das A♥" in text(german.get(match.get_absolute_url()))
        assert "Ann subió el A♥" in text(spanish.get(match.get_absolute_url()))
    assert PlayedMove.objects.get().words == ""


@pytest.mark.parametrize("vector", [vectors.EXAMPLE, vectors.GOING_OUT], ids=[SOLITAIRE, FOR_TWO])
def test_what_programs_read_is_the_same_in_every_language(ann, bob, vector):
    match = make(begin(ann, bob, vector, days_a_turn=3), opening(vector, 12))
    chat.say(match, bob, "Hello")
    over = endings.resign(make(begin(ann, bob, vector), opening(vector, 12)).pk, bob)
    paths = ["/", "/accounts/preferences/", *(each.get_absolute_url() for each in (match, over))]

    def read_in(language):
        client = speaking(ann, language)
        pages = [html(client.get(path)) for path in (*paths, url("replay", over))]
        tags = [tag.attrs for page in pages for tag in page.find_all()]
        data = [{name: tag[name] for name in tag if name.startswith("data-")} for tag in tags]
        return list(filter(None, data)), client.get(url("record", over)).json()

    read_in("en")  # a first look marks things as seen
    assert read_in("de") == read_in("es") == read_in("en")


def test_mail_is_in_the_language_of_whoever_gets_it(addresses, clock, ann, bob):
    speaking(ann, "de"), speaking(bob, "es")
    with translation.override("es"):
        begin(ann, bob, days_a_turn=3)
        clock.wait(minutes=5)
    (message,) = (each for each in mail.outbox if each.to == ["ann@example.org"])
    assert message.subject == "Du bist dran gegen Bob"
    assert "Donnerstag, 4. März" in message.body


def test_a_notice_is_worded_as_it_is_read_and_an_old_one_keeps_its_text(ann):
    with translation.override("es"):
        notices.tell_of(ann, "warned", {"reason": "Spam"})
    notices.send(Notice(user=ann, kind="news", text="As it was written."))
    inbox = text(speaking(ann, "de").get("/inbox/"), "main")
    assert "Grund: Spam" in inbox
    assert "As it was written." in inbox
    assert Notice.objects.get(topic="warned").text == ""


def test_a_guest_is_named_in_the_readers_language_but_not_in_a_record(ann, player):
    match = endings.resign(begin(ann, player("Guest 0042", is_guest=True)).pk, ann)
    german = speaking(ann, "de")
    assert "Gast 0042" in text(german.get(match.get_absolute_url()), ".player.far")
    assert german.get(url("record", match)).json()["players"] == ["Ann", "Guest 0042"]
