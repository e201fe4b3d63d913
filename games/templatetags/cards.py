"""Draws cards, piles and the log.

A template for each would take most of a move's time. And most of a board is as it was a move ago,
so the markup is cached.
"""

from datetime import timedelta
from functools import cache, lru_cache

from django import template
from django.template.defaultfilters import pluralize
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.queries.felt import Grip, Spot
from games.queries.log import LogLine
from games.rules import Move, Pile
from games.rules.cards import SUIT_NAMES, Card, parse_cards
from games.rules.moves import DRAW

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
@lru_cache(maxsize=4096)
def pile(spot: Spot, label: str, shape: str = "stack") -> SafeString:
    """A "stack" shows its top card, and a "fan" all of them."""
    face_up, fanned = spot.pile.cards, shape == "fan"
    which = spot.key[1:] if fanned else SUIT_NAMES.get(spot.pile.suit, "")
    label = f"{label} {which}".strip()
    return format_html(
        '<div id="pile-{key}" class="pile {classes}" data-pile="{name}" role="group" tabindex="-1"'
        ' aria-label="{label}, {contents}"><span class="slot">{suit}</span>'
        '<button class="place" form="play" name="move" value="{place}" aria-label="{to}"{hidden}>'
        '</button><div class="cards">{cards}</div>{tap}</div>',
        key=spot.key,
        classes=shape + " lit" * spot.lit + " offered" * bool(spot.place),
        name=spot.pile.name,
        label=label,
        contents=_contents(spot.pile, fanned),
        suit=art(spot.pile.suit) if spot.pile.suit else "",
        place=spot.place,
        to=f"Move to {label.lower()}" + (f", on the {face_up[-1].name}" if face_up else ""),
        hidden="" if spot.place else " hidden",
        cards=_cards_of(spot, fanned),
        tap=_tap(spot.pile.tap) if spot.pile.tap else "",
    )


def _contents(pile: Pile, fanned: bool) -> str:
    if fanned and pile.hidden:
        return f"{pile.hidden} face down, {len(pile.cards)} face up"
    return f"{pile.size} card{pluralize(pile.size)}" if pile.size else "empty"


def _cards_of(spot: Spot, fanned: bool) -> SafeString:
    face_up = spot.pile.cards
    grips = (None,) * (len(face_up) - len(spot.grips)) + spot.grips
    buried = 0 if fanned else max(len(face_up) - SHOWING_IN_A_STACK, 0)
    drawn = [_back()] * (spot.pile.hidden if fanned else min(spot.pile.hidden, 1))
    drawn += map(_buried, face_up[:buried])
    for index in range(buried, len(face_up)):
        drawn.append(_card(face_up[index], grips[index], len(face_up) - index == spot.picked))
    return _joined(drawn)


def _joined(fragments: list[SafeString]) -> SafeString:
    return mark_safe("".join(fragments))


@cache
def _tap(move: Move) -> SafeString:
    return format_html(
        '<button class="tap {0}" form="play" name="move" value="{0}"><span>{1}</span></button>',
        move,
        "Turn a card" if move == DRAW else move.verb.capitalize(),
    )


@cache
def _back() -> SafeString:
    return format_html('<span class="card down">{}</span>', art("back"))


@cache
def _buried(card: Card) -> SafeString:
    return format_html('<span class="card" data-card="{}"></span>', card)


@lru_cache(maxsize=8192)
def _card(card: Card, grip: Grip | None, picked: bool) -> SafeString:
    if not grip:
        markup = '<span class="card" data-card="{}" role="img" aria-label="{}">{}</span>'
        return format_html(markup, card, card.name, art(card))
    return format_html(
        '<button class="card" data-card="{}" form="pick" name="pick" value="{}" data-to="{}"'
        ' aria-pressed="{}" aria-label="{}">{}</button>',
        card,
        "" if picked else grip.pick,  # a second press puts it back
        grip.to,
        "true" if picked else "false",
        card.name,
        art(card),
    )


@register.simple_tag
def log_lines(lines: list[LogLine]) -> SafeString:
    return _joined([_log_line(line) for line in lines])


@lru_cache(maxsize=4096)
def _log_line(line: LogLine) -> SafeString:
    return format_html(
        '<li data-number="{}" data-entry="{}" data-moved="{}" data-side="{}">'
        "<bdi>{}</bdi> {}{}.</li>",
        line.number,
        line.text,
        line.card,
        "near" if line.near else "far",
        line.who,
        line.words,
        " (automatic)" * line.automatic,
    )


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
