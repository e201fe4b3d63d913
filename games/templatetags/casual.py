"""Hands a casual game to its page, with the markup and the words from which to draw it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django import template
from django.utils.html import json_script

from games.casual.screens.game import game_for
from games.matches.screens import toolbar
from games.matches.screens.felt import DEPTHS, Felt
from games.matches.screens.status import count_of_moves
from games.models import Match
from games.rules import Message, Rules
from games.rules.card_names import name_of
from games.rules.cards import DECK
from games.rules.moves import DRAW, REDEAL
from games.templatetags import cards
from games.words import cached_by_language, say

register = template.Library()

COUNTS = (0, 1, 2, 3, 5, 11, 21, 100)  # Among them is each of any language's plural forms.
_DOWN, _UP, _PILE, _CARD = "{down}", "{up}", "{pile}", "{card}"  # The browser fills these in.


@register.simple_tag
def casual_game(match_id: str) -> str:
    match = Match.objects.get(pk=match_id)
    kit = _kit(match.rules, tuple(match.options.items()))
    buttons = {"hint": str(toolbar.hint(match)), "finish": str(toolbar.finish(match))}
    given = kit | {"game": game_for(match), "samples": kit["samples"] | buttons}
    return json_script(given, "casual")


@cached_by_language(64)
def _kit(rules: Rules[Any], options: tuple[tuple[str, str], ...]) -> dict[str, Any]:
    state = rules.deal(rules.cards, dict(options))
    spots = Felt(rules, rules.view(state, 0), "").spots
    redealt = rules.view(replace(state, redeals=0), 0).pile("s")
    taps = {move.verb: rules.about.verb(move.verb) for move in (DRAW, REDEAL)}
    assert spots["s"].tap
    return {
        "samples": cards.samples(taps | {"fullDraw": spots["s"].tap}),
        "depths": DEPTHS,
        "names": {str(card): say(name_of(card)) for card in DECK},
        "labels": {key: say(spot.purpose.label) for key, spot in spots.items()},
        "redeals": [say(redealt.note), say(spots["s"].pile.note)],
        "cards": _by_count(lambda count: cards.holding(count, False)),
        "moves": _by_count(count_of_moves),
        "empty": say(Message.in_context("of a pile", "empty")),
        "fan": say(Message("{down} face down, {up} face up", down=_DOWN, up=_UP)),
        "toSpace": say(Message("Move to: {pile}", pile=_PILE)),
        "toCard": say(Message("Move to: {pile}, on the {card}", pile=_PILE, card=_CARD)),
    }


def _by_count(words: Callable[[int], str]) -> dict[int, str]:
    return {count: say(words(count)) for count in COUNTS}
