"""The rules and bots speak in whole messages, which still serve as English strings."""

import pickle
import random

import pytest

from games.bots.catalogue import BOTS
from games.rules import GAMES, Card, IllegalMove, Message, Move
from games.rules.deeds import Deed


def test_a_message_is_its_english_and_keeps_its_parts():
    facts = {"card": Card.parse("TH"), "count": 2}
    message = Message("The {card} and {count} card", "The {card} and {count} cards", **facts)
    copy = pickle.loads(pickle.dumps(message))
    assert message == copy == "The 10♥ and 2 cards"
    assert (copy.template, copy.values) == ("The {card} and {count} card", facts)
    assert message.given(count=1) == "The 10♥ and 1 card"


def test_braces_in_a_value_stay_text():
    assert Message("{player} won", player="{count}").given(count=1) == "{count} won"


def sayings(rules, state, move, lots):
    view = rules.view(state, rules.author(state, move))
    yield from (
        view.prompt,
        view.warning,
        rules.describe(state, move).deed.words(rules.about.deeds),
    )
    yield from (pile.purpose.label for pile in view.piles)
    if (hints := BOTS[rules.key].hint) and (hint := hints(view)):
        yield hint.reason
    names = [pile.name for pile in view.piles if pile.name not in ("s", "os")]
    for _ in range(10):
        try:
            tried = Move(*lots.choices(names, k=2), seat=move.seat)
            rules.apply(state, rules.parse_move(str(tried)))
        except IllegalMove as refusal:
            yield refusal.message


@pytest.mark.parametrize("game", GAMES)
def test_all_that_is_said_in_a_game_is_a_message_and_each_deed_survives_storing(game):
    rules, lots = GAMES[game], random.Random(5)
    state = rules.deal(rules.shuffled(lots))
    for _ in range(120):
        if not (legal := rules.legal_moves(state)):
            break
        move = lots.choice(legal)
        said = list(filter(None, sayings(rules, state, move, lots)))
        assert [each for each in said if not isinstance(each, Message)] == []
        told = rules.describe(state, move)
        assert Deed.parse(str(told.deed)).words(rules.about.deeds) == told.deed.words(
            rules.about.deeds
        )
        state = rules.apply(state, move)
