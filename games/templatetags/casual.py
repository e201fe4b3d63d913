"""Hands a casual game to its page, with what is drawn round its piles."""

from dataclasses import replace

from django import template
from django.utils.html import json_script

from games.casual.screens.game import game_for
from games.matches.screens import toolbar
from games.matches.screens.felt import DEPTHS
from games.matches.screens.status import count_of_moves
from games.models import Match
from games.templatetags.klondike import by_count
from games.words import say

register = template.Library()


@register.simple_tag
def casual_game(match_id: str) -> str:
    match = Match.objects.get(pk=match_id)
    stocks = (match.rules.view(replace(match.position, redeals=n), 0).pile("s") for n in (0, 1))
    given = {
        "game": game_for(match),
        "buttons": {"hint": str(toolbar.hint(match)), "finish": str(toolbar.finish(match))},
        "depths": DEPTHS,
        "redeals": [say(stock.note) for stock in stocks],
        "moves": by_count(count_of_moves),
    }
    return json_script(given, "casual")
