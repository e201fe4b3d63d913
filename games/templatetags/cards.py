"""Draws cards, piles and the log.

A template for each would take most of a move's time. And most of a board is as it was a move ago,
so the markup is cached.
"""

from datetime import timedelta
from functools import cache, lru_cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from games.matches.queries.log import LogLine
from games.matches.screens.felt import Grip, Spot
from games.matches.screens.markup import Control, attributes
from games.rules import Message, Pile
from games.rules.about import Verb
from games.rules.card_names import name_of
from games.rules.cards import SUIT_NAMES, Card, Cards, parse_cards
from games.rules.view import Role
from games.words import cached_by_language, marked

register = template.Library()

SHOWING_IN_A_STACK = 2  # the top card, and the one that lifting it uncovers
AUTOMATIC = Message.in_context("of a move", "automatic")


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
@cached_by_language(256)
def cards(codes: str) -> SafeString:
    """A row of cards to illustrate a page with."""
    row = _joined([_card(card, None, False, "card") for card in parse_cards(codes)])
    return format_html('<span class="card-row">{}</span>', row)


@register.simple_tag
@cached_by_language(4096)
def pile(spot: Spot, label: str = "", shape: str = "") -> SafeString:
    """A "stack" shows its top card, and a "fan" all of them. Its purpose gives both by default."""
    purpose, face_up = spot.purpose, spot.pile.cards
    label = label or purpose.label
    shape = shape or ("fan" if purpose.role is Role.TABLEAU else "stack")
    said: dict[str, str | bool] = {
        "data-role": purpose.role,
        "data-side": "far" if purpose.theirs else "near",
        "data-shortcut": purpose.key,
        "data-takes-cards": spot.takes_cards,
        "data-next": spot.is_next,
    }
    is_target = spot.hinted and not spot.tap
    return format_html(
        '<div id="pile-{key}" class="pile {classes}" data-pile="{name}"{said} role="group"'
        ' tabindex="-1" aria-label="{label}, {contents}"><span class="slot{hinted}">{suit}</span>'
        '<button class="place" form="play" name="move" value="{place}" aria-label="{to}"{hidden}>'
        '</button><div class="cards">{cards}</div>{tap}</div>',
        key=spot.key,
        classes=shape
        + " spread" * (spot.pile.spread > 1)
        + " lit" * spot.lit
        + " offered" * bool(spot.place),
        name=spot.pile.name,
        said=attributes(said),
        label=label,
        contents=_contents(spot.pile, shape == "fan"),
        hinted=" hinted" * (is_target and not face_up) + ("" if face_up else _marks(spot, 1)),
        suit=art(spot.pile.suit) if spot.pile.suit else "",
        place=spot.place,
        to=_move_to(label, face_up),
        hidden="" if spot.place else " hidden",
        cards=_cards_of(spot, shape == "fan", is_target),
        tap=_tap(spot.tap, spot.hinted, spot.tap_is_barred) if spot.tap else "",
    )


@register.simple_tag
@cached_by_language(2048)
def counted(spot: Spot, caption: str = "") -> SafeString:
    """A player's own pile, with its size beside it."""
    return format_html(
        '<div class="seat-pile {}">{}<span class="count" aria-hidden="true">{}</span>{}</div>',
        spot.key,
        pile(spot),
        spot.pile.size,
        caption and format_html('<span class="caption" aria-hidden="true">{}</span>', caption),
    )


@register.simple_tag
def piles(spots: list[Spot]) -> SafeString:
    return _joined([pile(spot) for spot in spots])


def _move_to(label: str, face_up: Cards) -> Message:
    if face_up:
        return Message("Move to: {pile}, on the {card}", pile=label, card=name_of(face_up[-1]))
    return Message("Move to: {pile}", pile=label)


def _contents(pile: Pile, fanned: bool) -> str:
    if fanned and pile.hidden:
        return Message("{down} face down, {up} face up", down=pile.hidden, up=len(pile.cards))
    return holding(pile.size, False) if pile.size else Message.in_context("of a pile", "empty")


def _cards_of(spot: Spot, fanned: bool, top_is_hinted: bool) -> SafeString:
    face_up = spot.pile.cards
    grips = (None,) * (len(face_up) - len(spot.grips)) + spot.grips
    buried = 0 if fanned else max(len(face_up) - max(SHOWING_IN_A_STACK, spot.pile.spread), 0)
    drawn = [_back()] * (spot.pile.hidden if fanned else min(spot.pile.hidden, 1))
    drawn += map(_buried, face_up[:buried])
    for index in range(buried, len(face_up)):
        grip, depth = grips[index], len(face_up) - index
        hinted = bool(grip and grip.hinted) or (top_is_hinted and depth == 1)
        classes = "card" + " hinted" * hinted + " changed" * (face_up[index] in spot.changed)
        drawn.append(
            _card(face_up[index], grip, depth == spot.picked, classes + _marks(spot, depth))
        )
    return _joined(drawn)


def _marks(spot: Spot, depth: int) -> str:
    return "".join(f" {mark.look}" for mark in spot.marks if mark.depth == depth)


def _joined(fragments: list[SafeString]) -> SafeString:
    return mark_safe("".join(fragments))


@cached_by_language(256)
def _tap(verb: Verb, hinted: bool, barred: bool) -> SafeString:
    return format_html(
        '<button class="tap {0}{1}" form="play" name="move" value="{0}"{2}>'
        "<span>{3}</span></button>",
        verb.name,
        " hinted" * hinted,
        attributes({"data-shortcut": verb.key, "data-queues": verb.queues, "hidden": barred}),
        verb.label,
    )


@cache
def _back() -> SafeString:
    return format_html('<span class="card down">{}</span>', art("back"))


@cache
def _buried(card: Card) -> SafeString:
    return format_html('<span class="card" data-card="{}"></span>', card)


@cached_by_language(8192)
def _card(card: Card, grip: Grip | None, picked: bool, classes: str) -> SafeString:
    if not grip:
        markup = '<span class="{}" data-card="{}" role="img" aria-label="{}">{}</span>'
        return format_html(markup, classes, card, name_of(card), art(card))
    return format_html(
        '<button class="{}" data-card="{}" form="pick" name="pick" value="{}" data-to="{}"'
        ' data-moves="{}" data-elsewhere="{}"{} aria-pressed="{}" aria-label="{}">{}</button>',
        classes,
        card,
        "" if picked else grip.pick,  # a second press puts it back
        grip.to,
        grip.moves,
        grip.elsewhere,
        attributes({"data-tap": grip.tap, "data-next": grip.is_next}),
        "true" if picked else "false",
        name_of(card),
        art(card),
    )


@register.simple_tag
def log_lines(lines: list[LogLine]) -> SafeString:
    language = get_language()  # once, as asking costs more than a line from the cache
    return _joined([_log_line(line, language) for line in lines])


@lru_cache(maxsize=4096)
def _log_line(line: LogLine, language: str) -> SafeString:
    markup = (
        '<li data-number="{}"{}>{} ({}).</li>'
        if line.automatic
        else '<li data-number="{}"{}>{}.</li>'
    )
    return format_html(markup, line.number, attributes(line.motion), told(line), AUTOMATIC)


@register.simple_tag
def holding(count: int, coached: bool) -> str:
    if coached:
        return Message("{count} card, with a coach", "{count} cards, with a coach", count=count)
    return Message("{count} card", "{count} cards", count=count)


@register.simple_tag
def scoring(count: int, coached: bool) -> SafeString:
    if coached:
        said = Message("{count} point, with a coach", "{count} points, with a coach", count=count)
    else:
        said = Message("{count} point", "{count} points", count=count)
    return marked(said, count="b")


@register.filter
def in_a_row(controls: list[Control]) -> SafeString:
    return mark_safe("".join(map(str, controls)))


@register.filter
def told(line: LogLine) -> SafeString:
    return marked(line.message, player="bdi")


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
