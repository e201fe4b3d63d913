"""A position in miniature: the top card of each foundation and pile, and how long each pile is."""

from functools import lru_cache

from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.rules import View
from games.rules.cards import Cards

ACROSS, WIDTH, HEIGHT = 112, 100, 140  # from pile to pile, and of a card
ROW = 165
MOST_ACROSS = 9  # Of more foundations than that, only some are drawn.


def picture_of(view: View) -> SafeString:
    tableau = tuple(pile for pile in view.tableau if not pile.theirs)
    foundations = view.foundations[:: len(view.foundations) // MOST_ACROSS + 1]
    columns = max(len(tableau), len(foundations), 4)
    width, height = columns * ACROSS, columns * ACROSS * 9 // 10
    strip = min((height - ROW - HEIGHT) // 4, 45)
    rows = (foundations, 0, 0), (tableau, ROW, strip)
    piles = (
        _pile(
            pile.cards[-1:],
            pile.size,
            ACROSS * n + ACROSS * (columns - len(row)) // 2 + 6,
            top,
            step,
            height - HEIGHT,
        )
        for row, top, step in rows
        for n, pile in enumerate(row)
    )
    markup = '<svg class="miniature" viewBox="0 0 {} {}" aria-hidden="true">{}</svg>'
    return format_html(markup, width, height, format_html_join("", "{}", zip(piles)))


@lru_cache(maxsize=4096)
def _pile(top_card: Cards, size: int, x: int, top: int, strip: int, lowest: int) -> SafeString:
    box = '<rect class="{}" x="{}" y="{}" width="{}" height="{}" rx="10"/>'
    if not top_card:
        return format_html(box, "space", x, top, WIDTH, HEIGHT)
    card, y = top_card[0], min(top + strip * (size - 1), lowest)
    return format_html(
        '{}<use class="{}" href="{}#{}" x="{}" y="{}" width="{}" height="{}"/>',
        format_html(box, "under", x, top, WIDTH, y - top + HEIGHT),
        *("red" if card.red else "black", static("art/deck.svg"), card, x, y, WIDTH, HEIGHT),
    )
