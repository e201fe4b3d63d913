"""Draws cards and piles. Most of a board is as it was a move ago, so the markup is cached."""

from datetime import timedelta
from functools import cache, lru_cache

from django import template
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.queries.felt import Grip, Spot
from games.queries.log import LogLine
from games.rules.cards import SUIT_NAMES, Card, parse_cards

register = template.Library()

SHOWING_IN_A_STACK = 2  # the top card, and the one that lifting it uncovers


@register.simple_tag
@cache
def art(name: object) -> SafeString:
    """A card, "back" or a suit, from the deck's sprite."""
    box = "0 0 100 100" if name in SUIT_NAMES else "0 0 100 140"
    return format_html(
        '<svg viewBox="{}" aria-hidden="true"><use href="{}#{}"/></svg>',
        box,
        static("art/deck.svg"),
        name,
    )


@register.simple_tag
def cards(codes: str) -> SafeString:
    """A row of cards to illustrate a page with."""
    row = _joined([_card(card, None, False) for card in parse_cards(codes)])
    return format_html('<span class="card-row">{}</span>', row)


@register.simple_tag
@lru_cache(maxsize=8192)
def pile(spot: Spot, label: str, shape: str = "stack") -> SafeString:
    face_up = spot.pile.cards
    grips = (None,) * (len(face_up) - len(spot.grips)) + spot.grips
    buried = max(len(face_up) - SHOWING_IN_A_STACK, 0) if shape == "stack" else 0
    backs = spot.pile.hidden if shape == "fan" else min(spot.pile.hidden, 1)
    drawn = [_back()] * backs + [_buried(card) for card in face_up[:buried]]
    for index in range(buried, len(face_up)):
        drawn.append(_card(face_up[index], grips[index], len(face_up) - index == spot.picked))
    which = spot.key[1:] if shape == "fan" else SUIT_NAMES.get(spot.pile.suit, "")
    context = {
        "spot": spot,
        "pile": spot.pile,
        "label": f"{label} {which}".strip(),
        "shape": shape,
        "cards": _joined(drawn),
    }
    return render_to_string("games/pile.html", context)


def _joined(fragments: list[SafeString]) -> SafeString:
    return mark_safe("".join(fragments))


@cache
def _back() -> SafeString:
    return format_html('<span class="card down">{}</span>', art("back"))


@cache
def _buried(card: Card) -> SafeString:
    return format_html('<span class="card" data-card="{}"></span>', card)


@lru_cache(maxsize=8192)
def _card(card: Card, grip: Grip | None, picked: bool) -> SafeString:
    context = {"card": card, "grip": grip, "picked": picked, "art": art(card)}
    return mark_safe(render_to_string("games/card.html", context).strip())


@register.filter
def clock(time: timedelta | None) -> str:
    """A length of time as a stopwatch shows it."""
    if time is None:
        return "–"
    minutes, seconds = divmod(int(time.total_seconds()), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        if minutes >= 60
        else f"{minutes}:{seconds:02}"
    )


@register.filter
def spoken(card: Card) -> str:
    return card.name


@register.simple_tag
def log_lines(lines: list[LogLine]) -> SafeString:
    return _joined([_log_line(line) for line in lines])


@lru_cache(maxsize=8192)
def _log_line(line: LogLine) -> SafeString:
    return render_to_string("games/log_line.html", {"line": line})
