"""Regenerate the PNG pictures and the suit font from icon.svg and deck.svg.

Run it after editing either drawing: ``uv run --group tools python tools/export_art.py``.
"""

import shutil
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path
from PIL import Image
from playwright.sync_api import Browser, sync_playwright

ART = Path(__file__).resolve().parent.parent / "static" / "art"
ICON_SIZES = (180, 192, 512)
FAN = (("JD", "#c0202e", -16), ("QS", "#1d2230", 0), ("KH", "#c0202e", 16))
SUITS = {"spade": "♠", "club": "♣", "heart": "♥", "diamond": "♦"}

# The outlines are 20 units tall about their centre: this makes them as tall as a digit.
EM = 1000
SCALE = 36
MIDDLE = 350
BEARING = 50
# No taller than common text fonts, so that a suit never pushes lines apart.
ASCENT = 800
DESCENT = 200
# A fixed date (2025-01-01, in seconds from 1904) keeps unchanged outlines byte-identical.
TIMESTAMP = 3_818_534_400


def export_font() -> None:
    """Write suits.woff2, which keeps suits in running text away from emoji fonts."""
    deck = ElementTree.parse(ART / "deck.svg")
    outlines = {path.get("id"): path.attrib["d"] for path in deck.iterfind(".//{*}path")}
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    metrics = {".notdef": (EM // 2, 0)}
    for name in SUITS:
        bounds = BoundsPen(None)
        parse_path(outlines[name], bounds)
        left, _, right, _ = bounds.bounds
        pen = TTGlyphPen(None)
        # SVG's y axis points down and a font's points up.
        placement = (SCALE, 0, 0, -SCALE, BEARING - left * SCALE, MIDDLE)
        parse_path(outlines[name], TransformPen(Cu2QuPen(pen, max_err=1), placement))
        glyphs[name] = pen.glyph()
        metrics[name] = (round((right - left) * SCALE) + 2 * BEARING, BEARING)

    builder = FontBuilder(EM)
    builder.updateHead(created=TIMESTAMP, modified=TIMESTAMP)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(character): name for name, character in SUITS.items()})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=ASCENT, descent=-DESCENT)
    builder.setupNameTable({"familyName": "Suits", "styleName": "Regular"})
    builder.setupOS2(
        sTypoAscender=ASCENT,
        sTypoDescender=-DESCENT,
        usWinAscent=ASCENT,
        usWinDescent=DESCENT,
        fsType=0,
    )
    builder.setupPost(keepGlyphNames=False)
    builder.font.flavor = "woff2"
    builder.save(ART / "suits.woff2")


def _fan(width: int) -> str:
    """Draws three court cards. The HTML has the whole deck in it, so that it needs no server."""
    cards = "".join(
        f'<use href="#{code}" width="100" height="140" color="{ink}" '
        f'transform="translate(120 260) rotate({angle}) translate(-50 -250)"/>'
        for code, ink, angle in FAN
    )
    deck = (ART / "deck.svg").read_text().replace("<svg", '<svg width="0" height="0"', 1)
    style = f"width: {width}px; filter: drop-shadow(0 2px 4px #0005)"
    return f'<svg viewBox="-14 0 268 170" style="{style}">{cards}</svg><div hidden>{deck}</div>'


def _export_pictures(browser: Browser) -> None:
    """Draws the fan behind page titles, and what a link to the site shows in a chat."""
    page = browser.new_page(viewport={"width": 380, "height": 242})
    page.set_content(f'<body style="margin: 0">{_fan(380)}')
    _save(page.screenshot(omit_background=True), "fan.png")
    page = browser.new_page(viewport={"width": 1200, "height": 630})
    style = "margin: 0; height: 630px; display: grid; place-items: center; background: #1d6847"
    page.set_content(f'<body style="{style}">{_fan(840)}')
    _save(page.screenshot(), "preview.png")


def _save(png: bytes, name: str) -> None:
    Image.open(BytesIO(png)).quantize(128, Image.Quantize.FASTOCTREE).save(
        ART / name, optimize=True
    )


def export_icons() -> None:
    """Write the PNGs: icons for home screens that take no SVG, the fan and the link preview."""
    chromium = shutil.which("chromium")
    if chromium is None:
        raise SystemExit("Rendering the icons needs `chromium` on PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for size in ICON_SIZES:
            # icon.svg has no size of its own, so it fills the viewport.
            page = browser.new_page(viewport={"width": size, "height": size})
            page.goto((ART / "icon.svg").as_uri())
            page.screenshot(path=ART / f"icon-{size}.png")
        _export_pictures(browser)
        browser.close()


if __name__ == "__main__":
    export_font()
    export_icons()
